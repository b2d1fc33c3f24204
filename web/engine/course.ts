/** The course as `grader site` writes it. All addresses are relative to the page. */

import type { Block } from "../common/result.ts";

export type Language = "nl" | "en";
/** Each language is there: one without a translation has the author's own words. */
export type Translated<T = string> = Record<Language, T>;

export interface SourceFile {
  name: string;
  text: string;
}

/** A file whose address changes with its content. */
export interface Asset {
  url: string;
  bytes: number;
}

export interface Exercise {
  /** Its folder, which may have slashes in it. Work is kept and handed in under this name. */
  name: string;
  /** A digest by which it is known under a new name. Empty where there is no statement. */
  gist: string;
  title: Translated;
  maxScore: number;
  /** What the pupil writes, as Python. The entry point comes first. */
  stubs: SourceFile[];
  /** Why it cannot run in a browser. */
  unavailable: Translated | null;
  details: Asset;
  /** For the engine: its checks, and the functions and classes that these are about. */
  suite: Asset;
  targets: string[];
}

export interface Details {
  /** HTML without the title and the hints. It is the author's, and must still be sanitised. */
  statement: Translated;
  /** HTML likewise. */
  hints: Translated<string[]>;
  /** The drawings that the examples ask for, to show under the statement. */
  drawings: Translated<Block[]>;
  /** What the program finds beside it. The text is null for a file that is large, or is no text. */
  data: { name: string; text: string | null; url: string }[];
}

export interface ExerciseSet {
  /** Null for the exercises that are in no set. */
  title: Translated | null;
  /** As in `2026-10-05 23:59`, on the teacher's clock. */
  deadline: string | null;
  exercises: string[];
}

/** Each of these is packed. */
export interface Runtime {
  /** The script of the Web Worker, and then Pyodide's own. */
  engine: Asset;
  script: Asset;
  wasm: Asset;
  snapshot: Asset;
  packs: Asset[];
  judge: Asset;
  /** What to fetch when a module is first imported. */
  libraries: Record<string, Asset[]>;
}

/** All files of a site, in the order in which they are kept for later. */
export interface Stock {
  course: Asset[];
  page: string[];
  libraries: Asset[];
}

export interface Course {
  version: 1;
  /** The same after each update of the site. */
  id: string;
  title: Translated;
  language: Language;
  /** Only the examples are checked, and there is no hint, `explain` or stepping. */
  exam: boolean;
  sets: ExerciseSet[];
  /** In learning order. */
  exercises: Exercise[];
  /** The catalogue's texts, by keys such as `page.run`. */
  words: Translated<Record<string, string>>;
  runtime: Runtime;
  stock: Asset;
  /** Digests: of the page's own code, and of the whole site. */
  code: string;
  build: string;
}

/** The newest that can be had. */
export function newestCourse(): Promise<Course> {
  return loadJson("course.json", "no-cache");
}

/** A browser may have taken an earlier page from its cache. A reload gets the one that fits. */
export async function loadCourse(): Promise<Course> {
  const course = await newestCourse();
  const code = document.querySelector<HTMLMetaElement>("meta[name=grader-code]")!.content;
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (code === course.code || visit?.type === "reload") return course;
  location.reload();
  return new Promise(() => {});
}

export function loadDetails(exercise: Exercise): Promise<Details> {
  return loadJson(exercise.details.url, "force-cache");
}

async function loadJson<T>(url: string, cache: RequestCache): Promise<T> {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return await response.json();
}
