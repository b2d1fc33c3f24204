// The console: what a program prints, the answer typed where it asks, and the prompt.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Blocks } from "../../common/blocks.tsx";
import { useSite } from "../site.ts";
import type { Bench } from "./bench.ts";
import type { Screen } from "./screen.ts";

/** A tablet would put a capital, or a curly quote. */
const AS_TYPED = {
  autocomplete: "off",
  autocapitalize: "off",
  autocorrect: "off",
  spellcheck: false,
} as const;

export function Console({ bench }: { bench: Bench }) {
  const { words } = useSite();
  const { screen } = bench;
  const pane = useRef<HTMLDivElement>(null);
  const entries = screen.entries.value;
  const isRunning = bench.activity.value === "running";
  const isOutdated = bench.ending.value && !bench.current(bench.ending.value);
  useLayoutEffect(() => {
    // An error is read from its first line.
    const error = !isOutdated && !isRunning &&
      pane.current!.querySelector<HTMLElement>(".blocks:last-child");
    pane.current!.scrollTop = error ? error.offsetTop - 8 : pane.current!.scrollHeight;
  }, [entries, isRunning, isOutdated]);
  const focusField = () => {
    if (!getSelection()?.isCollapsed) return;
    pane.current!.querySelector<HTMLElement>("input, textarea")?.focus();
  };
  return (
    <div class="console" ref={pane} onClick={focusField}>
      {!entries.length && !isRunning && <p class="soft">{words("page.run.how")}</p>}
      {screen.isCut.value && <p class="soft">{words("page.run.cut")}</p>}
      <div class={isOutdated ? "outdated" : ""} role="log" aria-label={words("page.run.console")}>
        {entries.map((entry, at) =>
          entry.stream === "blocks"
            ? <Blocks key={at} blocks={entry.blocks} />
            : <span key={at} class={entry.stream}>{entry.text}</span>
        )}
        {isRunning && <Answer screen={screen} />}
      </div>
      {isRunning && !screen.question.value && <p class="soft busy">{words("page.busy.running")}</p>}
      {isOutdated && <p class="note">{words("page.run.outdated")}</p>}
      <Prompt bench={bench} isRunning={isRunning} />
    </div>
  );
}

/** It stays between questions, so that no key is lost and a tablet keeps its keyboard. */
function Answer({ screen }: { screen: Screen }) {
  const { words } = useSite();
  const field = useRef<HTMLInputElement>(null);
  const text = useSignal("");
  const isAsked = screen.question.value;
  useLayoutEffect(() => void (isAsked && field.current!.focus()), [isAsked]);
  useLayoutEffect(() => {
    const input = field.current!, prompt = input.closest(".console")!.querySelector("textarea")!;
    return () => void (document.activeElement === input && prompt.focus());
  }, []);
  const answer = (event: Event, lines: (string | null)[]) => {
    event.preventDefault();
    text.value = "";
    screen.type(lines);
  };
  const last = screen.entries.value.at(-1);
  const question = last?.stream === "output" ? last.text.split("\n").at(-1)! : "";
  return (
    <input
      {...AS_TYPED}
      ref={field}
      class={isAsked || text.value ? "" : "unseen"}
      aria-label={isAsked && question.trim() || words("page.run.answer")}
      placeholder={words("page.run.answer")}
      size={Math.max(text.value.length + 1, 24)}
      value={text.value}
      onInput={(event) => text.value = event.currentTarget.value}
      onKeyDown={(event) => {
        const isCommand = event.ctrlKey || event.metaKey;
        if (event.key === "Enter" && !isCommand && !event.isComposing) answer(event, [text.value]);
        else if (event.key === "d" && event.ctrlKey) answer(event, [null]);
      }}
      onPaste={(event) => {
        const pasted = event.clipboardData!.getData("text").replace(/\r?\n$/, "");
        if (pasted.includes("\n")) answer(event, (text.value + pasted).split(/\r?\n/));
      }}
    />
  );
}

/** It stays while a program runs, so that it keeps the focus. */
function Prompt({ bench, isRunning }: { bench: Bench; isRunning: boolean }) {
  const { words } = useSite();
  const text = useSignal("");
  const recalled = useRef(0);
  const press = (event: KeyboardEvent) => {
    const lines = text.value.split("\n");
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (way && (lines.length === 1 || recalled.current)) {
      recalled.current = Math.max(0, Math.min(recalled.current + way, bench.commands.length));
      text.value = recalled.current ? bench.commands.at(-recalled.current)! : "";
    } else if (event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.metaKey) {
      return;
    } else if (lines.at(-1)!.trim() && (lines.length > 1 || text.value.trimEnd().endsWith(":"))) {
      // A block goes on until an empty line.
      const [indent] = lines.at(-1)!.match(/^ */)!;
      text.value += `\n${indent}${text.value.trimEnd().endsWith(":") ? "    " : ""}`;
    } else if (text.value.trim() && !isRunning) {
      bench.evaluate(text.value.trim());
      text.value = "";
      recalled.current = 0;
    }
    event.preventDefault();
  };
  return (
    <div class={isRunning ? "unseen" : "prompt"}>
      <span aria-hidden="true">{">>>"}</span>
      <textarea
        {...AS_TYPED}
        aria-label={words("page.run.prompt")}
        placeholder={words("page.run.prompt")}
        rows={text.value.split("\n").length}
        readOnly={isRunning}
        value={text.value}
        onInput={(event) => {
          text.value = event.currentTarget.value;
          recalled.current = 0;
        }}
        onKeyDown={press}
      />
    </div>
  );
}
