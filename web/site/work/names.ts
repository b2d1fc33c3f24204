// Which exercise a name from earlier stands for: a teacher may have renumbered it since.

import type { Exercise } from "../../engine/course.ts";

export function unnumbered(name: string): string {
  return name.replace(/(^|\/)\d+[-_. ]+(?=[^/])/g, "$1");
}

/** It finds none for a name that fits several. */
export function finder(exercises: Exercise[]): (name: string) => Exercise | undefined {
  const byName = new Map(exercises.map((exercise) => [exercise.name, exercise]));
  const alike = Map.groupBy(exercises, (exercise) => unnumbered(exercise.name));
  return (name) => {
    const others = alike.get(unnumbered(name));
    return byName.get(name) ?? (others?.length === 1 ? others[0] : undefined);
  };
}
