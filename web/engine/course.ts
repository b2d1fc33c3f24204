/** The course as `grader site` writes it. All addresses are relative to the page. */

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
  title: Translated;
  maxScore: number;
  /** What the pupil writes, as Python. The entry point comes first. */
  stubs: SourceFile[];
  /** Why it cannot run in a browser. */
  unavailable: Translated | null;
  /** The address of its `Details`. */
  details: string;
  /** The keys in `Runtime.packages` of what its checks and its reference need. */
  packages: string[];
}

export interface Details {
  /** HTML without the title and the hints. It is the author's, and must still be sanitised. */
  statement: Translated;
  /** HTML likewise. */
  hints: Translated<string[]>;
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

export interface Package {
  /** The names under which it is imported. */
  modules: string[];
  /** Its own wheel, and those that it needs. */
  wheels: Asset[];
}

export interface Runtime {
  files: Record<string, Asset>;
  packages: Record<string, Package>;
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
}

/** The newest that can be had. */
export function loadCourse(): Promise<Course> {
  return loadJson("course.json", "no-cache");
}

export function loadDetails(exercise: Exercise): Promise<Details> {
  return loadJson(exercise.details, "force-cache");
}

async function loadJson<T>(url: string, cache: RequestCache): Promise<T> {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return await response.json();
}
