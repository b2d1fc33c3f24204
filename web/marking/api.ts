// The server's side is grader/marking/server.py, and views.py makes these shapes.

import type { Result, Status } from "../common/result.ts";
import type { Catalogue } from "../common/words.ts";

export interface Exercise {
  name: string;
  most: number;
  targets: Record<string, number>;
}

export interface AnswerGroup {
  key: string;
  exercise: string;
  status: Status;
  title: string;
  case: string;
  members: string[];
  /** Those that do not go wrong on exactly the cases that the first does. */
  deviating: string[];
}

export interface Piece {
  student: string;
  exercise: string;
  automatic: number | null;
  number?: string;
  team?: string;
  repeats?: boolean;
  /** The percentage that lateness costs. */
  late?: number;
  /** With `overruled`: what `--adjust` does to the score. */
  extra?: number;
  overruled?: number;
}

export interface Pile {
  stamp: string;
  title: string;
  marker: string;
  exercises: Exercise[];
  groups: AnswerGroup[];
  pieces: Record<string, Piece>;
}

export interface Place {
  line: number | null;
  file: string | null;
  cell: number | null;
}

export interface Opinion {
  by: string;
  /** With `most`: as it was when the mark was given. */
  automatic: number | null;
  most: number;
  score: number | null;
  scores: Record<string, number>;
  taken: string;
  items: string[];
  comments: (Place & { text: string })[];
  /** Null where no points change. */
  total: number | null;
  /** The points of each function, with what was given to it. */
  parts: Record<string, number>;
}

export type Doubt = "conflict" | "changed" | "regraded" | "item";

export interface Standing {
  doubt: Doubt | null;
  opinions: Opinion[];
  apart: string | null;
}

export interface Item {
  words: string;
  points: number;
  exercise: string;
  target: string;
  removed: boolean;
}

export interface RubricLine {
  id: string;
  /** Several in a conflict. */
  sides: (Item & { by: string })[];
}

export interface Marks {
  stamp: string;
  seen: number;
  /** From the server: only those that changed. */
  marks: Record<string, Standing>;
  rubric: RubricLine[];
  strays: { exercise: string; student: string; opinions: Opinion[] }[];
  problem: string | null;
  isBehind: boolean;
  canWrite: boolean;
  uploads: string[];
}

export interface Listing {
  text: string;
  file: string | null;
  cell: number | null;
  differing: number[];
}

export interface Work {
  result: Result;
  /** By function: what it earned, and could earn. */
  points: Record<string, [number, number]>;
  listings: Listing[];
}

export interface NearMiss {
  kind: string;
  score: number;
  words: string;
  target: string;
  scores: Record<string, number>;
  edits: (Place & { old: string | null; new: string | null })[];
}

export interface Near {
  /** Null while they are being tried. */
  misses: NearMiss[] | null;
  problem: string | null;
  /** How many files of the class are still to be tried. */
  left: number;
}

export interface Difference {
  id: string;
  lines: string[];
  count: number;
  lacks: number;
  deviation: { case: string; is_wrong: boolean } | null;
}

/** A method of `_Edit` in edits.py, with its arguments. */
export type Step = { do: string; pieces: string[] } & Record<string, unknown>;
export type Edited = { waiting: number } | (Marks & { action: string | null });

/** The server understood, and says why not. Any other error means that it was not reached. */
export class Refusal extends Error {}

type Known = Pick<Marks, "stamp" | "seen">;

export const api = {
  words: () => ask<Catalogue>("words"),
  pile: () => ask<Pile>("pile"),
  marks: ({ stamp, seen }: Known) => ask<Marks>("marks", { stamp, seen }),
  work: (id: string, typical: string) => ask<Work>("work", { id, typical }),
  near: (id: string) => ask<Near>("near", { id }),
  differences: (ids: string[]) => ask<Difference[]>("differences", {}, JSON.stringify(ids)),
  edit: (step: Step, { stamp, seen }: Known) =>
    ask<Edited>("edit", { stamp, seen }, JSON.stringify({ ...step, seen })),
  merge: (file: File) => ask<{ said: string }>("merge", { name: file.name }, file),
  write: () => ask<{ status: number; said: string }>("write", {}, "{}"),
};

async function ask<Answer>(name: string, query = {}, body?: BodyInit): Promise<Answer> {
  const post = { method: "POST", body, headers: { "Content-Type": "application/json" } };
  const response = await fetch(`api/${name}?${new URLSearchParams(query)}`, body ? post : {});
  if (response.ok) return response.json();
  if (response.headers.get("Content-Type") !== "application/json") {
    throw new Refusal(`${response.status} ${response.statusText}`);
  }
  throw new Refusal((await response.json()).refused);
}
