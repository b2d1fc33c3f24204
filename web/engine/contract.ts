/** What a page can ask of the engine. Every text that comes back is plain text, never HTML. */

import type { Block, Result } from "../common/result.ts";
import type { Exercise, Language, SourceFile } from "./course.ts";

export interface Work {
  exercise: Exercise;
  /** The entry point comes first. Modules of the pupil's own may follow the stubs. */
  files: SourceFile[];
  language: Language;
}

export interface Place {
  /** The name of one of the work's files. */
  file: string;
  line: number;
}

/** To mark in the editor. */
export interface Problem extends Place {
  /** From 0, in UTF-16 units; null for the whole line. */
  column: number | null;
  severity: "error" | "warning";
  message: string;
}

/** Where a program prints and asks. */
export interface Terminal {
  /** A question's prompt comes this way too. What is typed does not. */
  write(text: string, stream: "output" | "error"): void;
  /** What it has drawn by the time that it asks. */
  draw?(blocks: Block[]): void;
  /** The line that the pupil types, or null to end the input. After a stop it is not awaited. */
  ask(): Promise<string | null>;
}

/** How a run, or a line at the prompt, has ended. */
export interface Ending {
  status: "finished" | "failed" | "stopped";
  /** Where it failed, or was when it was stopped. */
  place: Place | null;
  /** What went wrong, and what it drew. */
  blocks: Block[];
  /** At the prompt: the value as Python shows it, unless it is None. */
  value: string | null;
  /** The files that it wrote. The text of a large one is null. */
  written: { name: string; text: string | null }[];
}

export interface Frame {
  /** Empty outside any function. */
  function: string;
  /** Names and values, as Python shows them. */
  variables: [string, string][];
}

/** A moment in a program's run. */
export interface Step extends Place {
  /** A function is entered; the line is about to run; or it has returned, raised or ended all. */
  event: "call" | "line" | "return" | "raise" | "end";
  /** What is returned or raised. */
  value: string | null;
  /** The outermost call comes first. */
  stack: Frame[];
  /** How much of `Trace.output` is on the screen. */
  printed: number;
  /** The last row whose marks are in `Trace.drawing` by now. */
  drawn: number;
}

/** As SVG: the empty picture, and each of its marks after the number of the row that drew it. */
export interface Drawing {
  blank: string;
  marks: [number, string][];
}

export interface Trace {
  /** The calls or steps that were made. Empty for a run of the program. */
  case: string;
  /** Empty where the program cannot be followed. */
  steps: Step[];
  /** With what was typed, as a terminal shows it. */
  output: string;
  /** Whether the program went on after the last step. */
  isCut: boolean;
  /** What a turtle has drawn, and has not wiped again. */
  drawing: Drawing | null;
}

export interface Explanation {
  /** The name of the failed check that is explained; null where none fails. */
  check: string | null;
  /** The line to look at, where one is sure. */
  place: Place | null;
  /** Says that, and whether one edit of the line is enough. */
  advice: string;
}

/** `reason` is a key of the catalogue. */
export type State =
  | { kind: "loading"; loaded: number; total: number }
  | { kind: "starting" }
  | { kind: "ready" }
  | { kind: "failed"; reason: string };

/** A call's promise is rejected with this where the engine itself fails, or `stop` ends it. */
export class EngineError extends Error {
  /** `reason` is a key of the catalogue: `engine.stopped` after `stop`. */
  constructor(readonly reason: string, cause?: unknown) {
    super(reason, { cause });
    if (cause) console.error(reason, cause);
  }
}

/**
 * Any call may be made at any time: it waits for the loading, and for the calls before it. A
 * program that waits for a line holds up nothing. After a failure, a call tries to load again.
 */
export interface Engine {
  /** Never rejects: how it goes is told to the listener that the engine was made with. */
  load(): Promise<void>;
  /** In a result, a `file` of null is the entry point. */
  check(work: Work): Promise<Result>;
  /** It stops any earlier run. */
  run(work: Work, terminal: Terminal): Promise<Ending>;
  /** A line at the prompt. It finds the work's functions, and the earlier lines' variables. */
  evaluate(work: Work, source: string, terminal: Terminal): Promise<Ending>;
  /** Ends all that runs or waits. A run then ends as `stopped`; another call is rejected. */
  stop(): void;
  /** Syntax errors and slips. It runs nothing. */
  problems(work: Work): Promise<Problem[]>;
  /** Of the failing case of the check with this name. */
  traceCheck(work: Work, check: string): Promise<Trace>;
  /** Of the last `run` or `evaluate`, with the same lines typed and the same chance. */
  traceRun(): Promise<Trace>;
  /** It may take seconds, as it tries small repairs. */
  explain(work: Work): Promise<Explanation>;
}
