// The first page: where to begin, the exercises by set, and how to hand in.

import { Icon } from "../common/icon.tsx";
import type { ExerciseSet } from "../engine/course.ts";
import { addressOf } from "./address.ts";
import { PythonState } from "./parts/python.tsx";
import { StandingRow } from "./parts/standing.tsx";
import { useSite } from "./site.ts";
import type { Shelf, Standing } from "./work/shelf.ts";

const isPassed = ({ state }: Standing) => state === "passed";

/** The unsolved exercise that was worked on last, or else the first. */
function nextOf(shelf: Shelf): Standing | undefined {
  const open = shelf.standings.value.filter((each) =>
    !isPassed(each) && !each.exercise.unavailable
  );
  const saved = ({ exercise, state }: Standing) =>
    state === "not-started" ? 0 : shelf.versionsOf(exercise)[0].saved;
  return open.toSorted((first, second) => saved(second) - saved(first))[0];
}

export function Overview({ onHandIn }: { onHandIn: () => void }) {
  const { course, shelf, words, language } = useSite();
  const standings = shelf.standings.value;
  const next = nextOf(shelf);
  const passed = standings.filter(isPassed).length;
  const isNew = standings.every(({ state }) => state === "not-started");
  const mode = course.exam ? "exam" : "practice";
  return (
    <main class="overview">
      <div class="card welcome">
        <div class="stack">
          <h1>{course.title[language]}</h1>
          <label class="soft">
            {words(`page.${mode}.total`, { passed, count: standings.length })}
            <progress class="good" max={standings.length} value={passed} />
          </label>
          {next
            ? (
              <a class="button primary" href={addressOf(next.exercise)}>
                {words(isNew ? "page.begin" : "page.go-on", {
                  title: next.exercise.title[language],
                })}
                <Icon name="forward" />
              </a>
            )
            : (
              <button type="button" class="primary" onClick={onHandIn}>
                <Icon name="download" />
                {words("page.hand-in.all")}
              </button>
            )}
        </div>
        <ol class="way">
          <li>{words("page.way.write")}</li>
          <li>{words(`page.${mode}.way`)}</li>
          <li>{words("page.way.hand-in")}</li>
        </ol>
      </div>
      <div class="sets">{course.sets.map((set, at) => <SetCard key={at} set={set} />)}</div>
      <PythonState />
    </main>
  );
}

function SetCard({ set }: { set: ExerciseSet }) {
  const { course, shelf, words, language } = useSite();
  const standings = set.exercises.map((name) => shelf.standingOf(shelf.find(name)!));
  const untitled = words(course.sets.length > 1 ? "page.other-exercises" : "page.exercises");
  return (
    <section class="card">
      <div class="row">
        <h2 class="grows">{set.title?.[language] ?? untitled}</h2>
        <span class="soft number">
          {words("page.position", {
            number: standings.filter(isPassed).length,
            count: standings.length,
          })}
        </span>
      </div>
      {set.deadline && (
        <p class="row soft">
          <Icon name="clock" />
          {words("page.deadline", { deadline: set.deadline })}
        </p>
      )}
      <ol class="standings">
        {standings.map((standing) => (
          <li key={standing.exercise.name}>
            <a href={addressOf(standing.exercise)}>
              <StandingRow standing={standing} />
            </a>
          </li>
        ))}
      </ol>
    </section>
  );
}
