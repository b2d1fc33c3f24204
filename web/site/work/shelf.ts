// A pupil's work, as versions of each exercise. The newest is the one in the editor.
//
// A tab changes only a version that it began itself, so no tab can overwrite another's work.

import { computed } from "@preact/signals";
import type { Course, Exercise, SourceFile } from "../../engine/course.ts";
import { areSame, carriedOver, lossBetween, startingFiles } from "./files.ts";
import { finder } from "./names.ts";
import type { Store } from "./store.ts";

export interface Points {
  score: number;
  most: number;
  passed: boolean;
}

/** One exercise's files at one moment. The entry point comes first. */
export interface Copy {
  /** Its name at the time. */
  exercise: string;
  files: SourceFile[];
  /** In milliseconds since 1970. */
  saved: number;
  points?: Points;
}

export interface Version extends Copy {
  key: string;
  /** What the pupil began from. */
  stubs: SourceFile[];
}

export interface Standing {
  exercise: Exercise;
  state: "not-started" | "started" | "failed" | "passed";
  /** Of the last check. */
  points?: Points;
  isChangedSinceCheck: boolean;
}

const PREFIX = "version ";
const MOST_VERSIONS = 100;
/** Typing goes on in a new version after this long, or once this many characters go at once. */
const DRAFT_MILLISECONDS = 180_000, LARGE_LOSS = 20;

export class Shelf {
  readonly find: (name: string) => Exercise | undefined;
  #draft: { key: string; begun: number } | null = null;

  /** By today's name, the newest first. An exercise that has left the course keeps its old name. */
  readonly #versions = computed(() => {
    const records = [...this.store.records.value].filter(([key]) => key.startsWith(PREFIX));
    const versions = records.map(([, version]) => version as Version);
    versions.sort((first, second) =>
      second.saved - first.saved || (first.key < second.key ? 1 : -1)
    );
    return Map.groupBy(versions, ({ exercise }) => this.find(exercise)?.name ?? exercise);
  });

  readonly standings = computed(() => this.course.exercises.map((each) => this.standingOf(each)));

  constructor(private course: Course, private store: Store) {
    this.find = finder(course.exercises, store);
  }

  versionsOf({ name }: { name: string }): Version[] {
    return this.#versions.value.get(name) ?? [];
  }

  filesOf(exercise: Exercise, version: Version | undefined = this.versionsOf(exercise)[0]) {
    const stubs = startingFiles(exercise);
    return version ? carriedOver(version.files, version.stubs, stubs) : stubs;
  }

  standingOf(exercise: Exercise): Standing {
    const versions = this.versionsOf(exercise);
    const isBlank = (version?: Version) =>
      areSame(this.filesOf(exercise, version), startingFiles(exercise));
    if (isBlank()) return { exercise, state: "not-started", isChangedSinceCheck: false };
    const last = versions.find((version) => version.points || isBlank(version));
    if (!last?.points) return { exercise, state: "started", isChangedSinceCheck: false };
    return {
      exercise,
      state: last.points.passed ? "passed" : "failed",
      points: last.points,
      isChangedSinceCheck: !areSame(last.files, versions[0].files),
    };
  }

  /** Whether the teacher has changed the stub of a file that the pupil has written in. */
  hasNewStub(exercise: Exercise): boolean {
    const [version] = this.versionsOf(exercise);
    const files = this.filesOf(exercise);
    return startingFiles(exercise).some((stub, at) =>
      stub.text !== files[at].text && !version.stubs.some(({ text }) => text === stub.text)
    );
  }

  /** The newest work on exercises that the course no longer has. */
  get leftovers(): Version[] {
    return [...this.#versions.value].filter(([name]) => !this.find(name)).map(([, all]) => all[0]);
  }

  /** All that there is to hand in, or to take along. */
  get copies(): Copy[] {
    const begun = this.standings.value.filter(({ state }) => state !== "not-started");
    const current = begun.map(({ exercise, points, isChangedSinceCheck }) => ({
      exercise: exercise.name,
      files: this.filesOf(exercise),
      saved: this.versionsOf(exercise)[0].saved,
      points: isChangedSinceCheck ? undefined : points,
    }));
    return [...current, ...this.leftovers];
  }

  type(exercise: Exercise, files: SourceFile[]): void {
    const [newest] = this.versionsOf(exercise);
    if (!this.#versions.value.size) this.store.insist();
    const draft = this.#draft;
    const goesOn = draft && draft.key === newest?.key &&
      Date.now() - draft.begun < DRAFT_MILLISECONDS &&
      lossBetween(newest.files, files) < LARGE_LOSS;
    const version = this.#next(exercise, files);
    // Until the pupil has seen a new stub, their work still comes from the old one.
    if (this.hasNewStub(exercise)) version.stubs = newest.stubs;
    this.#draft = goesOn ? draft : { key: version.key, begun: Date.now() };
    this.#put({ ...version, key: this.#draft.key });
  }

  /** Makes these the current files. What was there stays, as an earlier version. */
  replace(exercise: Exercise, files: SourceFile[], points?: Points): void {
    this.#put({ ...this.#next(exercise, files), points });
  }

  /** Closes the current version, for a check. Call what it returns with the points. */
  seal(exercise: Exercise): (points: Points) => void {
    let [version] = this.versionsOf(exercise);
    if (!version) return () => {};
    // Another tab may still be typing in it.
    if (version.key !== this.#draft?.key && !version.points) {
      this.#put(version = { ...version, key: newKey(), saved: version.saved + 1 });
    }
    this.#draft = null;
    return (points) => this.store.get(version.key) && this.#put({ ...version, points });
  }

  /** Adds work from another computer. Returns whether it is now the current work. */
  merge(copy: Copy): boolean {
    const exercise = this.find(copy.exercise);
    const versions = this.versionsOf(exercise ?? { name: copy.exercise });
    const stubs = exercise ? startingFiles(exercise) : [];
    const version = { ...copy, key: newKey(), stubs, saved: Math.min(copy.saved, Date.now()) };
    if (exercise && this.standingOf(exercise).state === "not-started" && versions.length) {
      version.saved = Math.max(version.saved, versions[0].saved + 1);
    }
    const isKnown = versions.some(({ saved, files }) =>
      saved === version.saved && areSame(files, copy.files)
    );
    if (!isKnown) this.#put(version);
    return !exercise || areSame(this.filesOf(exercise), this.filesOf(exercise, version));
  }

  #next(exercise: Exercise, files: SourceFile[]): Version {
    // The clock may have been set back.
    const saved = Math.max(Date.now(), (this.versionsOf(exercise)[0]?.saved ?? 0) + 1);
    return { key: newKey(), exercise: exercise.name, files, stubs: startingFiles(exercise), saved };
  }

  /** The oldest versions make room, but for the last one that passed. */
  #put(version: Version): void {
    const versions = this.versionsOf(this.find(version.exercise) ?? { name: version.exercise });
    const passed = versions.find(({ points }) => points?.passed);
    const oldest = versions.slice(MOST_VERSIONS).filter((old) => old !== passed);
    const changes = new Map<string, unknown>(oldest.map(({ key }) => [key, undefined]));
    this.store.write(changes.set(version.key, version));
  }
}

/** `crypto.randomUUID` is missing on a site without HTTPS. */
function newKey(): string {
  return PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
}
