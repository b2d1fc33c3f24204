// How far an exercise or a check is: a sign, and points.

import { Icon, type IconName } from "../../common/icon.tsx";
import { showNumber } from "../../common/words.ts";
import { useSite } from "../site.ts";
import type { Standing } from "../work/shelf.ts";

const ICONS: Record<string, IconName> = {
  passed: "tick",
  failed: "cross",
  skipped: "dash",
  error: "warning",
};

/** `state` is also the name of its words. */
export function Sign({ state }: { state: string }) {
  const { words } = useSite();
  return (
    <span class={`sign ${state}`} role="img" aria-label={words(`page.state.${state}`)}>
      {ICONS[state] && <Icon name={ICONS[state]} />}
    </span>
  );
}

/** In an exam it shows nothing, since points for the examples would pass for a mark. */
export function Fraction({ score, most }: { score: number; most: number }) {
  const { course, language } = useSite();
  if (course.exam) return null;
  return <span class="number soft">{showNumber(score, language)}/{showNumber(most, language)}
  </span>;
}

export function StandingRow({ standing }: { standing: Standing }) {
  const { course, words, language } = useSite();
  const { exercise, state, points, isChangedSinceCheck } = standing;
  const note = exercise.unavailable
    ? "page.state.unavailable"
    : isChangedSinceCheck
    ? "page.state.changed"
    : state === "started" && "page.state.unchecked";
  return (
    <>
      <Sign state={state === "failed" ? "started" : state} />
      <span class="grows">
        {course.exercises.indexOf(exercise) + 1}. {exercise.title[language]}
      </span>
      {note && <small class="soft">{words(note)}</small>}
      {points && <Fraction {...points} />}
    </>
  );
}
