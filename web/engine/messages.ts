/** What passes between the page and the Web Worker in its sandbox. */

/** The files are still packed. */
export interface Start {
  kind: "start";
  script: Blob;
  wasm: Blob;
  snapshot: Blob;
  /** For both interpreters, libraries included. */
  packs: Blob[];
  /** For the judge's alone. */
  judge: Blob;
  /** The modules that the site has, and that are not among the packs yet. */
  late: string[];
}

export interface Call {
  kind: "call";
  /** For `grader/site/browser/desk.py`. */
  request: object;
  /** The exercise's pack, the first time that it is needed. */
  suite?: Blob;
  /** The marks at which an earlier try of this call had to be ended from outside. */
  hangs: string[];
}

/** What a program does while the pupil watches. */
export type Live =
  | { stream: "output" | "error"; text: string }
  /** It is at this line, and sleeps there for so many seconds. */
  | { file: string; line: number; sleep: number };

/** How a start or a call has ended. After the last two, the Web Worker is of no more use. */
export type Outcome =
  | { kind: "done"; answer: unknown; isBloated: boolean }
  | { kind: "needs"; module: string }
  | { kind: "failed"; detail: string };

export type Report =
  | Outcome
  | { kind: "live"; events: Live[] }
  /** The pupil's code runs, and must be heard of again in this time. With null, it rests. */
  | { kind: "running"; mark: string; seconds: number | null };
