// The address says which exercise is open, so links and the browser's Back work.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Exercise } from "../engine/course.ts";

export const HOME = "#/";

export function addressOf(exercise: Exercise): string {
  return `#${new URLSearchParams({ exercise: exercise.name })}`;
}

/** The name of the exercise in the address, or null. */
export function useAddress(): string | null {
  const hash = useSignal(location.hash);
  useEffect(() => {
    const follow = () => hash.value = location.hash;
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return new URLSearchParams(hash.value.slice(1)).get("exercise");
}
