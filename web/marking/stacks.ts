// What is marked at once: the files of a group that have had the same marks so far.

import type { AnswerGroup, Doubt, Marks, Opinion, Pile, Standing } from "./api.ts";

export type Section = "settle" | "failed" | "passed" | "missing";

export interface Stack {
  group: AnswerGroup;
  members: string[];
  section: Section;
  /** That of its first member. */
  standing: Standing;
  doubt: Doubt | null;
  /** The mark that counts. */
  opinion?: Opinion;
  /** Work that was not checked is done only once it has a score. */
  isDone: boolean;
}

export const SECTIONS: Section[] = ["settle", "failed", "passed", "missing"];
const UNMARKED: Standing = { doubt: null, opinions: [], apart: null };

/**
 * In the order of the list. `held` are the files on the screen: no others join them while they are
 * being marked, also if their marks are the same for a moment.
 */
export function stacksOf(pile: Pile, { marks }: Marks, held: ReadonlySet<string>): Stack[] {
  const stacks = pile.groups.flatMap((group) => {
    const alike = Map.groupBy(
      group.members,
      (id) => held.has(id) + (marks[id] ? likeness(marks[id]) : ""),
    );
    return [...alike.values()].map((members) => stackOf(pile, group, members, marks[members[0]]));
  });
  const exercises = pile.exercises.map(({ name }) => name);
  const rank = ({ group, section }: Stack) =>
    exercises.indexOf(group.exercise) * SECTIONS.length + SECTIONS.indexOf(section);
  return stacks.sort((first, other) => rank(first) - rank(other));
}

export function isToDo({ section, isDone }: Stack): boolean {
  return section === "settle" || (section === "failed" && !isDone);
}

export function filesIn(stacks: Stack[]): number {
  return stacks.reduce((count, { members }) => count + members.length, 0);
}

function stackOf(pile: Pile, group: AnswerGroup, members: string[], standing = UNMARKED): Stack {
  // A conflict about an item is settled once, in the rubric.
  const doubt = standing.doubt === "item" ? null : standing.doubt;
  const usual = group.status === "passed" || group.status === "missing" ? group.status : "failed";
  const opinion = doubt ? undefined : standing.opinions[0];
  const score = opinion?.total ?? pile.pieces[members[0]].overruled;
  const isDone = group.status === "error" ? score !== undefined : Boolean(opinion);
  return { group, members, standing, doubt, opinion, isDone, section: doubt ? "settle" : usual };
}

/** A comment is on another line in each file. */
function likeness({ doubt, apart, opinions }: Standing): string {
  if (!apart && !opinions.length) return "";
  const sides = opinions.map(({ score, scores, items, comments, by, automatic }) => [
    [score, Object.entries(scores).sort(), items.toSorted()],
    comments.map(({ text }) => text),
    doubt && [by, automatic],
  ]);
  return JSON.stringify([doubt, apart, sides]);
}
