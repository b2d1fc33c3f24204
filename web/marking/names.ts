// Hides who wrote a file: in the lists, and where they put their name in it.

import type { Piece } from "./api.ts";

const COVER = "▒▒▒▒";
const SHORTEST = 3;

/** A number for each student, in an order that tells nothing of their names. */
export function numbered(pieces: Record<string, Piece>): Map<string, number> {
  const students = new Set(Object.keys(pieces).sort().map((id) => pieces[id].student));
  return new Map([...students].map((student, at) => [student, at + 1]));
}

/**
 * In a comment, a name is covered however it is written. In code only as the class list writes it,
 * and not in lower case: Max may have called `max`.
 */
export function covered(text: string, { student, number = "", team = "" }: Piece): string {
  const parts = `${student} ${number} ${team}`.match(/[\p{L}\p{N}]+/gu) ?? [];
  const long = parts.filter((part) => part.length >= SHORTEST);
  const exact = long.filter((part) => /\p{Lu}|\d{5}/u.test(part));
  const cover = (within: string, names: string[], flags: string) => {
    const pattern = `(?<![\\p{L}\\p{N}])(${names.join("|")})(?![\\p{L}\\p{N}])`;
    return names.length ? within.replace(new RegExp(pattern, flags), COVER) : within;
  };
  return cover(text, exact, "gu").replace(/#.*/g, (comment) => cover(comment, long, "giu"));
}
