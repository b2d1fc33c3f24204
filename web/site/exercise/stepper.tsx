// A run, one line at a time: forwards and backwards, with the variables and the screen so far.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Blocks } from "../../common/blocks.tsx";
import { Python } from "../../common/code.tsx";
import { Icon, type IconName } from "../../common/icon.tsx";
import type { Drawing, Frame, Trace } from "../../engine/contract.ts";
import { useSite } from "../site.ts";
import type { Bench } from "./bench.ts";

export function Stepper({ bench }: { bench: Bench }) {
  const { words } = useSite();
  const trace = bench.current(bench.trace.value);
  if (bench.activity.value === "tracing") {
    return <p class="empty busy">{words("page.busy.tracing")}</p>;
  }
  if (trace?.steps.length) return <Steps bench={bench} trace={trace} />;
  return (
    <div class="empty stack">
      <p>{words(trace ? "page.steps.none" : "page.steps.how")}</p>
      <div class="row">
        <button type="button" onClick={() => bench.stepThroughRun()}>
          <Icon name="play" />
          {words("page.steps.of-run")}
        </button>
        {bench.current(bench.ending.value)?.command && (
          <button
            type="button"
            onClick={() => bench.stepThroughLast()}
          >
            {words("page.steps.of-command")}
          </button>
        )}
        {bench.cause.value && (
          <button type="button" onClick={() => bench.stepThroughCheck()}>
            <Icon name="steps" />
            {words("page.steps.of-check")}
          </button>
        )}
      </div>
    </div>
  );
}

function Steps({ bench, trace }: { bench: Bench; trace: Trace & { isOfCheck: boolean } }) {
  const { words } = useSite();
  const slider = useRef<HTMLInputElement>(null);
  const screen = useRef<HTMLPreElement>(null);
  const at = bench.step.value, last = trace.steps.length - 1;
  const step = trace.steps[at];
  const before = trace.steps[at - 1]?.stack ?? [];
  const position = words("page.steps.position", { number: at + 1, count: last + 1 });
  const event = words(`page.steps.event.${step.event}`, {
    line: step.line,
    value: step.value ?? "",
    function: step.stack.at(-1)?.function ?? "",
  });
  useLayoutEffect(() => slider.current!.focus(), [trace]);
  useLayoutEffect(() => screen.current?.scrollTo(0, screen.current.scrollHeight), [at]);
  const button = (name: IconName, to: number) => (
    <button
      type="button"
      aria-label={words(`page.steps.${name}`)}
      title={words(`page.steps.${name}`)}
      aria-disabled={to === at || to < 0 || to > last}
      onClick={() => bench.goTo(to)}
    >
      <Icon name={name} />
    </button>
  );
  return (
    <div class="stepper">
      <div class="row controls">
        {button("first", 0)}
        {button("back", at - 1)}
        {button("forward", at + 1)}
        {button("last", last)}
        <input
          type="range"
          class="grows"
          ref={slider}
          max={last}
          value={at}
          aria-label={words("page.panel.steps")}
          aria-valuetext={position}
          onInput={(event) => bench.goTo(event.currentTarget.valueAsNumber)}
        />
        <span class="soft number">{position}</span>
        <button
          type="button"
          class="quiet"
          aria-label={words("page.close")}
          title={words("page.close")}
          onClick={() => bench.trace.value = null}
        >
          <Icon name="cross" />
        </button>
      </div>
      <div class="pane moment stack" tabIndex={0} role="group" aria-label={position}>
        {trace.case && (
          <div>
            <h2>
              {words(bench.cause.value?.target === "main" ? "page.steps.input" : "page.steps.case")}
            </h2>
            <pre tabIndex={0}><Python text={trace.case} /></pre>
          </div>
        )}
        <p role="status" class={step.event === "raise" ? "event bad" : "event"}>
          {event} {trace.isCut && at === last && words("page.steps.cut")}
        </p>
        {trace.drawing && <DrawnSoFar drawing={trace.drawing} row={step.drawn} />}
        {step.stack.map((frame, depth) => (
          <Variables
            key={depth}
            frame={frame}
            before={before[depth]}
            isInner={depth === step.stack.length - 1}
          />
        )).reverse()}
        {trace.output && (
          <div>
            <h2>{words("page.steps.screen")}</h2>
            <pre ref={screen} tabIndex={0}>{trace.output.slice(0, step.printed) || " "}</pre>
          </div>
        )}
        {trace.isOfCheck && <Advice bench={bench} />}
      </div>
    </div>
  );
}

function DrawnSoFar({ drawing: { blank, marks }, row }: { drawing: Drawing; row: number }) {
  const label = useSite().words("page.steps.drawing");
  const drawn = marks.flatMap(([number, mark]) => number <= row ? [mark] : []).join("");
  const svg = blank.replace("</svg>", (end) => drawn + end);
  const pictures = [{ source: "actual" as const, label, svg }];
  return <Blocks blocks={[{ kind: "drawings", heading: "", pictures }]} />;
}

/** What the last step has changed stands out. */
function Variables({ frame, before, isInner }: { frame: Frame; before?: Frame; isInner: boolean }) {
  const { words } = useSite();
  if (!frame.variables.length && !frame.function) return null;
  const earlier = new Map(before?.function === frame.function ? before.variables : []);
  return (
    <table class={isInner ? "variables inner" : "variables"}>
      <caption>
        {frame.function ? <code>{frame.function}</code> : words("page.steps.variables")}
      </caption>
      <tbody>
        {frame.variables.map(([name, value]) => (
          <tr key={name} class={earlier.get(name) === value ? "" : "changed"}>
            <th scope="row">
              <code>{name}</code>
            </th>
            <td>
              <code>{value}</code>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Advice({ bench }: { bench: Bench }) {
  const { words } = useSite();
  const explanation = bench.current(bench.explanation.value);
  if (bench.activity.value === "explaining") {
    return <p class="soft busy">{words("page.busy.explaining")}</p>;
  }
  if (explanation) {
    const { advice, place, files } = explanation;
    const text = files.find(({ name }) => name === place?.file)?.text;
    return (
      <div class="notice" role="status">
        <p>{advice}</p>
        {place && <code>{text?.split("\n")[place.line - 1].trim()}</code>}
      </div>
    );
  }
  return (
    <button type="button" onClick={() => bench.explain()}>
      <Icon name="hint" />
      {words("page.steps.explain")}
    </button>
  );
}
