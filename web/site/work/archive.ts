// The file that a pupil hands in or takes along: a zip with a folder for each exercise.
//
// Its manifest serves the site alone. `grade` checks the files anew, whatever points it claims.

import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { Copy, Points } from "./shelf.ts";

const MANIFEST = ".grader-hand-in.json";
const VERSION = 1;
const MOST_BYTES = 20_000_000;

interface Manifest {
  version: number;
  course: string;
  student: string;
  saved: string;
  exercises: { name: string; files: string[]; saved: string; points?: Points }[];
}

/** `reason` is a key of the catalogue. */
export class ArchiveError extends Error {
  constructor(readonly reason: string) {
    super(reason);
  }
}

export function pack(course: string, student: string, copies: Copy[]): Blob {
  const manifest: Manifest = {
    version: VERSION,
    course,
    student,
    saved: new Date().toISOString(),
    exercises: copies.map(({ exercise, files, saved, points }) => ({
      name: exercise,
      files: files.map(({ name }) => name),
      saved: new Date(saved).toISOString(),
      points,
    })),
  };
  const entries = copies.flatMap(({ exercise, files }) =>
    files.map(({ name, text }) => [`${exercise}/${name}`, strToU8(text)])
  );
  entries.push([MANIFEST, strToU8(JSON.stringify(manifest, null, 2))]);
  return new Blob([zipSync(Object.fromEntries(entries))], { type: "application/zip" });
}

/** It may have been unpacked and zipped again, inside a folder. */
export async function unpack(file: Blob): Promise<{ course: string; copies: Copy[] }> {
  if (file.size > MOST_BYTES) throw new ArchiveError("page.open.too-large");
  const entries = unzipped(new Uint8Array(await file.arrayBuffer()));
  const [path, another] = Object.keys(entries).filter((name) =>
    `/${name}`.endsWith(`/${MANIFEST}`)
  );
  if (!path || another) throw new ArchiveError("page.open.not-ours");
  const manifest = manifestIn(strFromU8(entries[path]));
  const folder = path.slice(0, -MANIFEST.length);
  const copies = manifest.exercises.map(({ name: exercise, files, saved, points }) => ({
    exercise,
    saved: Date.parse(saved),
    points: typeof points?.score === "number" && typeof points.most === "number"
      ? points
      : undefined,
    files: files.map((name) => ({ name, text: textOf(entries[`${folder}${exercise}/${name}`]) })),
  }));
  return { course: String(manifest.course), copies };
}

function unzipped(bytes: Uint8Array): Record<string, Uint8Array> {
  let total = 0;
  const filter = ({ originalSize }: { originalSize: number }) => {
    if ((total += originalSize) > MOST_BYTES) throw new ArchiveError("page.open.too-large");
    return true;
  };
  try {
    const entries = Object.entries(unzipSync(bytes, { filter }));
    return Object.fromEntries(entries.map(([name, data]) => [name.replaceAll("\\", "/"), data]));
  } catch (error) {
    throw error instanceof ArchiveError ? error : new ArchiveError("page.open.not-ours");
  }
}

function manifestIn(text: string): Manifest {
  let manifest: Manifest | null;
  try {
    manifest = JSON.parse(text);
  } catch {
    throw new ArchiveError("page.open.damaged");
  }
  if (manifest && manifest.version > VERSION) throw new ArchiveError("page.open.newer");
  if (!Array.isArray(manifest?.exercises) || !manifest.exercises.every(isSound)) {
    throw new ArchiveError("page.open.damaged");
  }
  return manifest;
}

function isSound(entry: Manifest["exercises"][number] | null): boolean {
  const isPath = (name: unknown) =>
    typeof name === "string" && name.split("/").every((part) => part && part !== "..");
  return Array.isArray(entry?.files) && entry.files.length > 0 &&
    [entry.name, ...entry.files].every(isPath) && Date.parse(entry.saved) > 0;
}

function textOf(bytes: Uint8Array | undefined): string {
  if (!bytes) throw new ArchiveError("page.open.damaged");
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new ArchiveError("page.open.encoding");
  }
}
