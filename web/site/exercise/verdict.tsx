// How a check went: the checks, one message, and what to do next.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Blocks } from "../../common/blocks.tsx";
import { Icon } from "../../common/icon.tsx";
import type { CheckResult, Result } from "../../common/result.ts";
import { addressOf } from "../address.ts";
import { Fraction, Sign } from "../parts/standing.tsx";
import { useSite } from "../site.ts";
import type { Bench } from "./bench.ts";
import { HintList, type Hints } from "./statement.tsx";

/** With these the program cannot be run or called, so there is nothing to follow or to hint at. */
const TOO_EARLY = ["unreadable-file", "syntax-error", "wrong-signature", "not-started"];

interface Props {
  bench: Bench;
  hints: Hints;
  onHandIn: () => void;
}

export function Verdict({ bench, hints, onHandIn }: Props) {
  const { words, course, shelf } = useSite();
  const result = bench.result.value;
  const cause = bench.cause.value;
  const pane = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => pane.current?.scrollTo(0, 0), [cause]);
  if (bench.activity.value === "checking") {
    return <p class="empty busy">{words("page.busy.checking")}</p>;
  }
  if (!result) {
    const { points } = shelf.standingOf(bench.exercise);
    const key = course.exam ? "page.exam.check" : points ? "page.check.earlier" : "page.check.how";
    return <p class="empty">{words(key, points && { score: points.score, most: points.most })}</p>;
  }
  const [summary, ...blocks] = cause?.blocks ?? [];
  const heading = summary?.kind === "paragraph" ? summary.text : result.message;
  const isBegun = cause?.diagnosis !== "not-started";
  const canBeHelped = cause?.status === "failed" && !course.exam &&
    !TOO_EARLY.includes(cause.diagnosis!);
  return (
    <div
      class="pane verdict stack"
      ref={pane}
      tabIndex={0}
      role="group"
      aria-label={words("page.check.message")}
    >
      {!bench.current(result) && <p class="outdated soft">{words("page.check.outdated")}</p>}
      {result.status === "passed"
        ? <Success bench={bench} result={result} onHandIn={onHandIn} />
        : (
          <>
            <h2>
              {isBegun && <Sign state={cause?.status ?? "error"} />}
              {heading}
            </h2>
            {blocks.length > 0 && <Blocks blocks={blocks} />}
          </>
        )}
      {result.remarks.map((remark) => (
        <p key={remark} class="notice">{words("result.remark", { remark })}</p>
      ))}
      {canBeHelped && (
        <div class="row help">
          {cause.kind !== "rule" && (
            <button type="button" onClick={() => bench.stepThroughCheck()}>
              <Icon name="steps" />
              {words("page.steps.of-check")}
            </button>
          )}
          <HintList hints={hints} />
        </div>
      )}
      {isBegun && result.checks.length > 0 && <Checks bench={bench} result={result} />}
    </div>
  );
}

function Success({ bench, result, onHandIn }: Omit<Props, "hints"> & { result: Result }) {
  const { words, course, shelf, language } = useSite();
  const standings = shelf.standings.value;
  const at = course.exercises.indexOf(bench.exercise);
  const next = [...standings.slice(at + 1), ...standings.slice(0, at)]
    .find(({ state, exercise }) => state !== "passed" && !exercise.unavailable)?.exercise;
  const set = course.sets.find(({ exercises }) => exercises.includes(bench.exercise.name));
  const isSetDone = !next || !set?.exercises.includes(next.name);
  const points = { score: result.score, most: result.max_score };
  return (
    <div class="success stack">
      <Sign state="passed" />
      <h2>{course.exam ? words("page.exam.passed") : words("result.passed", points)}</h2>
      {course.exam && <p>{words("page.exam.more")}</p>}
      <div class="row">
        {next && (
          <a class="button primary" href={addressOf(next)}>
            {words("page.neighbour.forward", { title: next.title[language] })}
            <Icon name="forward" />
          </a>
        )}
        {isSetDone && (
          <button type="button" class={next ? "" : "primary"} onClick={onHandIn}>
            <Icon name="download" />
            {words("page.hand-in.all")}
          </button>
        )}
      </div>
    </div>
  );
}

function Checks({ bench, result }: { bench: Bench; result: Result }) {
  const { words, course } = useSite();
  const { checks } = result;
  const hasMain = checks.some(({ target, kind }) => target === "main" && kind !== "rule");
  const main = words(hasMain ? "result.title.main" : "result.title.whole-file");
  return (
    <div class="checks" role="group" aria-label={words("page.check.checks")}>
      {!course.exam && (
        <p class="row total">
          <span class="grows">{words("result.head.points")}</span>
          <Fraction score={result.score} most={result.max_score} />
        </p>
      )}
      {[...Map.groupBy(checks, ({ target }) => target)].map(([target, group]) => (
        <div key={target}>
          <h3>{target === "main" ? main : <code>{target}</code>}</h3>
          <ul class="standings">
            {group.map((check) => <Check key={check.name} bench={bench} check={check} />)}
          </ul>
        </div>
      ))}
    </div>
  );
}

/** One that did not pass leads to the message that stands for it. */
function Check({ bench, check }: { bench: Bench; check: CheckResult }) {
  const cause = bench.result.value!.checks.find(({ name }) => name === check.explained_by) ?? check;
  const row = (
    <>
      <Sign state={check.status} />
      <span class="grows">{check.title}</span>
      <Fraction score={check.score} most={check.max_score} />
    </>
  );
  return (
    <li>
      {!cause.blocks.length ? row : (
        <button
          type="button"
          aria-current={check === bench.cause.value}
          onClick={() => bench.showCause(cause)}
        >
          {row}
        </button>
      )}
    </li>
  );
}
