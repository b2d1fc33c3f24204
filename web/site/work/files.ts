// A pupil's files beside the teacher's stubs.

import type { Exercise, SourceFile } from "../../engine/course.ts";

/** The lines on top of our stubs, which name commands for a terminal. */
const COMMANDS = /^(#.*: grader show .*\n)+\n*/;

export function startingFiles(exercise: Exercise): SourceFile[] {
  return exercise.stubs.map(({ name, text }) => ({ name, text: text.replace(COMMANDS, "") }));
}

export function areSame(first: SourceFile[], second: SourceFile[]): boolean {
  return first.length === second.length &&
    first.every(({ name, text }, at) => name === second[at].name && text === second[at].text);
}

/** What the pupil has written stays. A file that they left alone follows today's stubs. */
export function carriedOver(
  files: SourceFile[],
  oldStubs: SourceFile[],
  stubs: SourceFile[],
): SourceFile[] {
  const has = (among: SourceFile[], name: string) => among.some((file) => file.name === name);
  const isRenamed = !has(files, stubs[0].name) && !has(stubs, files[0].name);
  const written = files
    .filter((file) => !oldStubs.some((stub) => areSame([stub], [file])))
    .map((file) => isRenamed && file === files[0] ? { ...file, name: stubs[0].name } : file);
  return [
    ...stubs.map((stub) => written.find(({ name }) => name === stub.name) ?? stub),
    ...written.filter(({ name }) => !has(stubs, name)),
  ];
}

/** How many characters one edit has taken out. */
export function lossBetween(before: SourceFile[], after: SourceFile[]): number {
  const [old, now] = [before, after].map((files) => files.map(({ text }) => text).join("\0"));
  const shortest = Math.min(old.length, now.length);
  let start = 0, end = 0;
  while (start < shortest && old[start] === now[start]) start++;
  while (start + end < shortest && old.at(-1 - end) === now.at(-1 - end)) end++;
  return old.length - start - end;
}
