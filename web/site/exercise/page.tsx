// One exercise: the statement, the result or the steps, beside the editor and the console.

import { type Signal, useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { Blocks } from "../../common/blocks.tsx";
import { Icon } from "../../common/icon.tsx";
import { type Details, type Exercise, loadDetails } from "../../engine/course.ts";
import { PythonState } from "../parts/python.tsx";
import { Splitter } from "../parts/splitter.tsx";
import { Fraction } from "../parts/standing.tsx";
import { Tabs } from "../parts/tabs.tsx";
import { useSite } from "../site.ts";
import { Bench, type Panel } from "./bench.ts";
import { Console } from "./console.tsx";
import { Files } from "./files.tsx";
import { Statement, useHints } from "./statement.tsx";
import { Stepper } from "./stepper.tsx";
import { Verdict } from "./verdict.tsx";

interface Props {
  exercise: Exercise;
  layout: { statement: Signal<number>; editor: Signal<number> };
  onHandIn: () => void;
}

export function ExercisePage({ exercise, layout, onHandIn }: Props) {
  const site = useSite();
  const { words, course, language } = site;
  const bench = useMemo(() => new Bench(site, exercise), []);
  const details = useSignal<Details | "failed" | null>(null);
  const load = () =>
    loadDetails(exercise).then((found) => details.value = found, () => details.value = "failed");
  const loaded = details.value === "failed" ? null : details.value;
  const hints = useHints(exercise, loaded);

  useEffect(() => {
    load();
    const press = (event: KeyboardEvent) => {
      if (!(event.ctrlKey || event.metaKey) || document.querySelector("dialog")) return;
      if (event.key === "Enter") event.shiftKey ? bench.check() : bench.run();
      // There is nothing to save by hand, and the browser would offer to save the page.
      if (event.key === "Enter" || event.key === "s") event.preventDefault();
    };
    addEventListener("keydown", press);
    return () => {
      removeEventListener("keydown", press);
      bench.close();
    };
  }, []);

  // A message comes in the language that it was asked for in.
  useEffect(() => void (bench.panel.value === "check" && bench.result.value && bench.check()), [
    language,
  ]);

  const panels: Panel[] = ["statement"];
  if (!exercise.unavailable) panels.push("check");
  if (!exercise.unavailable && !course.exam) panels.push("steps");
  const panel = bench.panel.value;
  const drawing = bench.screen.drawing.value;
  if (drawing.length || panel === "drawing") panels.push("drawing");
  const { points } = site.shelf.standingOf(exercise);
  const tab = (key: Panel) => (
    <>
      {words(`page.panel.${key}`)}
      {key === "check" && points && <Fraction {...points} />}
    </>
  );
  return (
    <main class="exercise" style={{ "--statement": `${layout.statement.value}%` }}>
      <div class="card reading">
        <div class="bar">
          <Tabs
            label={exercise.title[language]}
            panel="reading"
            tabs={panels.map((key) => ({ key, content: tab(key) }))}
            selected={panel}
            onSelect={(key) => bench.panel.value = key}
          />
        </div>
        <div id="reading" role="tabpanel" aria-label={words(`page.panel.${panel}`)}>
          {/* Hidden, it keeps its place in the text. */}
          <div class="whole" hidden={panel !== "statement"}>
            <Statement exercise={exercise} details={details.value} hints={hints} onRetry={load} />
          </div>
          {panel === "check" && <Verdict bench={bench} hints={hints} onHandIn={onHandIn} />}
          {panel === "steps" && <Stepper bench={bench} />}
          {panel === "drawing" && (
            <div class="pane" tabIndex={0}>
              <Blocks blocks={drawing} />
            </div>
          )}
        </div>
      </div>
      <Splitter
        label={words("page.split.statement")}
        orientation="vertical"
        share={layout.statement}
      />
      <div class="bench" style={{ "--editor": `${layout.editor.value}%` }}>
        <Files bench={bench} data={loaded?.data ?? []} />
        <Splitter
          label={words("page.split.editor")}
          orientation="horizontal"
          share={layout.editor}
        />
        <section class="card running" aria-label={words("page.running")}>
          {exercise.unavailable
            ? (
              <div class="notice stack">
                <h2>{words("page.unavailable.title")}</h2>
                <p>{exercise.unavailable[language]}</p>
                <p>{words("page.unavailable.still")}</p>
              </div>
            )
            : (
              <>
                <Actions bench={bench} />
                <Trouble bench={bench} />
                <Console bench={bench} />
              </>
            )}
        </section>
      </div>
      <Announcement bench={bench} />
    </main>
  );
}

function Trouble({ bench }: { bench: Bench }) {
  const { words, python } = useSite();
  const reason = bench.trouble.value;
  if (!reason || python.value.kind === "failed") return <PythonState />;
  return <p class="notice fault" role="alert">{words(reason)}</p>;
}

function Actions({ bench }: { bench: Bench }) {
  const { words } = useSite();
  return (
    <div class="bar">
      <button type="button" title="Ctrl+Enter" onClick={() => bench.run()}>
        <Icon name="play" />
        {words("page.run.start")}
      </button>
      <button type="button" aria-disabled={!bench.activity.value} onClick={() => bench.stop()}>
        <Icon name="stop" />
        {words("page.run.stop")}
      </button>
      <span class="grows" />
      <button type="button" class="primary" title="Ctrl+Shift+Enter" onClick={() => bench.check()}>
        <Icon name="tick" />
        {words("page.check.start")}
      </button>
    </div>
  );
}

/** A screen reader says how a check went, wherever the focus is. */
function Announcement({ bench }: { bench: Bench }) {
  const { words, course } = useSite();
  const result = bench.panel.value === "check" && !bench.activity.value && bench.result.value;
  if (!result) return <p class="unseen" role="status" />;
  const score = words("result.score", { score: result.score, most: result.max_score });
  const summary = bench.cause.value?.summary ?? words(`page.state.${result.status}`);
  return <p class="unseen" role="status">{course.exam ? summary : `${score} ${summary}`}</p>;
}
