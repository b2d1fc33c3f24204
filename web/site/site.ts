// What every part of the page needs: the course, the engine, the pupil's work and the words.

import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Words, wordsIn } from "../common/words.ts";
import type { Engine, State } from "../engine/contract.ts";
import type { Course, Language } from "../engine/course.ts";
import { createEngine } from "../engine/engine.ts";
import { Platform } from "./scorm.ts";
import { Shelf } from "./work/shelf.ts";
import { Store } from "./work/store.ts";

export interface Site {
  course: Course;
  engine: Engine;
  python: ReadonlySignal<State>;
  store: Store;
  shelf: Shelf;
  isOnPlatform: boolean;
  /** The pupil's name, where a platform has told it. */
  pupil: string;
  /** A component that reads it, or calls `words`, follows its changes. */
  readonly language: Language;
  words: Words;
}

export const SiteContext = createContext<Site | null>(null);

export function useSite(): Site {
  return useContext(SiteContext)!;
}

export async function openSite(course: Course): Promise<Site> {
  const isOnPlatform = "scorm" in document.documentElement.dataset;
  const platform = isOnPlatform ? Platform.join(course.id) : null;
  // A platform moves the files at each update, and may know several pupils in one browser.
  const owner = isOnPlatform ? platform?.owner : new URL(".", location.href).pathname;
  const store = await Store.open(owner ? `grader ${course.exam ? "exam" : "work"} ${owner}` : null);
  const shelf = new Shelf(course, store);
  if (platform) effect(() => platform.report(shelf.standings.value));
  const python = signal<State>({ kind: "starting" });
  const language = computed(() => store.get<Language>("language") ?? course.language);
  return {
    course,
    engine: createEngine(course, (state) => python.value = state),
    python,
    store,
    shelf,
    isOnPlatform,
    pupil: platform?.pupil ?? "",
    get language() {
      return language.value;
    },
    words: (key, values) => wordsIn(course.words, language.value)(key, values),
  };
}
