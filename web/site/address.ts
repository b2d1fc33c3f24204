// The address says which exercise is open, so links and the browser's Back work.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Exercise } from "../engine/course.ts";

export const HOME = "#/";

export function addressOf(exercise: Exercise): string {
  return HOME + encodeURI(exercise.name);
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
  const name = hash.value.slice(HOME.length);
  try {
    return decodeURIComponent(name) || null;
  } catch {
    return name; // Half an address names no exercise.
  }
}
