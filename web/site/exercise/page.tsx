// One exercise: the statement beside the editor, with the console, the check and the steps below it.

import { type Signal, useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { Icon } from "../../common/icon.tsx";
import { type Details, type Exercise, loadDetails } from "../../engine/course.ts";
import { PythonState } from "../parts/python.tsx";
import { Splitter } from "../parts/splitter.tsx";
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
      bench.stop();
    };
  }, []);

  const panels: Panel[] = course.exam ? ["console", "check"] : ["console", "check", "steps"];
  const panel = bench.panel.value;
  return (
    <main class="exercise" style={{ "--statement": `${layout.statement.value}%` }}>
      <Statement exercise={exercise} details={details.value} hints={hints} onRetry={load} />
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
        <section class="card outcome" aria-label={words("page.outcome")}>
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
                <div class="bar">
                  <Actions bench={bench} />
                  <Tabs
                    label={words("page.outcome")}
                    panel="outcome"
                    tabs={panels.map((key) => ({ key, content: words(`page.panel.${key}`) }))}
                    selected={panel}
                    onSelect={(key) => bench.panel.value = key}
                  />
                </div>
                <PythonState />
                {bench.trouble.value && site.python.value.kind !== "failed" && (
                  <p class="notice fault" role="alert">{words(bench.trouble.value)}</p>
                )}
                <div id="outcome" role="tabpanel" aria-label={words(`page.panel.${panel}`)}>
                  {panel === "console" && <Console bench={bench} />}
                  {panel === "check" && <Verdict bench={bench} hints={hints} onHandIn={onHandIn} />}
                  {panel === "steps" && <Stepper bench={bench} />}
                </div>
                <Announcement bench={bench} />
              </>
            )}
        </section>
      </div>
    </main>
  );
}

function Actions({ bench }: { bench: Bench }) {
  const { words } = useSite();
  return (
    <div class="row actions">
      <button type="button" title="Ctrl+Enter" onClick={() => bench.run()}>
        <Icon name="play" />
        {words("page.run.start")}
      </button>
      <button type="button" aria-disabled={!bench.activity.value} onClick={() => bench.stop()}>
        <Icon name="stop" />
        {words("page.run.stop")}
      </button>
      <button type="button" class="primary" title="Ctrl+Shift+Enter" onClick={() => bench.check()}>
        <Icon name="tick" />
        {words("page.check.start")}
      </button>
    </div>
  );
}

/** A screen reader says how a check went, wherever the focus is. */
function Announcement({ bench }: { bench: Bench }) {
  const { words } = useSite();
  const result = bench.panel.value === "check" && !bench.activity.value && bench.result.value;
  return (
    <p class="unseen" role="status">
      {result && words("result.score", { score: result.score, most: result.max_score })}{" "}
      {result && bench.cause.value?.summary}
    </p>
  );
}
