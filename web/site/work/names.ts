// Which exercise a name from earlier stands for: a teacher may have renumbered or renamed it.

import type { Exercise } from "../../engine/course.ts";
import type { Store } from "./store.ts";

type Finder = (name: string) => Exercise | undefined;

export function unnumbered(name: string): string {
  return name.replace(/(^|\/)\d+[-_. ]+(?=[^/])/g, "$1");
}

/** It finds none for a name that fits several. */
export function finder(exercises: Exercise[], store: Store): Finder {
  const byName = new Map(exercises.map((exercise) => [exercise.name, exercise]));
  const alike = Map.groupBy(exercises, (exercise) => unnumbered(exercise.name));
  const find: Finder = (name) => byName.get(name) ?? theOnly(alike.get(unnumbered(name)));
  const renamed = renamings(exercises, find, store);
  return (name) => find(name) ?? find(renamed.get(name) ?? name);
}

/** One that has gone since the last visit lives on in a new one with the same gist. */
function renamings(exercises: Exercise[], find: Finder, store: Store): Map<string, string> {
  const seen = store.get<Map<string, string>>("gists") ?? new Map<string, string>();
  const renamed = new Map(store.get<Map<string, string>>("renamed"));
  const known = new Set([...seen.keys()].map(find));
  const fresh = Map.groupBy(exercises.filter((own) => !known.has(own)), ({ gist }) => gist);
  for (const [name, gist] of seen) {
    const heir = gist && !find(name) && theOnly(fresh.get(gist));
    if (!heir) continue;
    for (const [earlier, later] of renamed) if (later === name) renamed.set(earlier, heir.name);
    renamed.set(name, heir.name);
  }
  const gists = new Map(exercises.map(({ name, gist }) => [name, gist]));
  store.write(new Map([["gists", gists], ["renamed", renamed]]));
  return renamed;
}

function theOnly(exercises?: Exercise[]): Exercise | undefined {
  return exercises?.length === 1 ? exercises[0] : undefined;
}
