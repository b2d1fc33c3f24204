// The statement, and under it the hints that the pupil has asked for.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Blocks } from "../../common/blocks.tsx";
import { Icon } from "../../common/icon.tsx";
import type { Details, Exercise } from "../../engine/course.ts";
import { Prose } from "../parts/prose.tsx";
import { useSite } from "../site.ts";

export interface Hints {
  shown: string[];
  count: number;
  showNext: () => void;
}

export function useHints(exercise: Exercise, details: Details | null): Hints {
  const { store, language } = useSite();
  const all = details?.hints[language] ?? [];
  const key = `hints ${exercise.name}`;
  const shown = all.slice(0, store.get<number>(key) ?? 0);
  return { shown, count: all.length, showNext: () => store.set(key, shown.length + 1) };
}

export function HintList({ hints }: { hints: Hints }) {
  const { words } = useSite();
  const list = useRef<HTMLDivElement>(null);
  const { shown, count, showNext } = hints;
  const ask = () => {
    showNext();
    requestAnimationFrame(() =>
      list.current?.querySelector<HTMLElement>(".hint:last-of-type")?.focus()
    );
  };
  if (!count) return null;
  return (
    <div class="stack" ref={list}>
      {shown.map((html, at) => (
        <div key={at} class="hint" tabIndex={-1}>
          <h2>
            <Icon name="hint" />
            {words("page.hint.numbered", { number: at + 1, count })}
          </h2>
          <Prose html={html} />
        </div>
      ))}
      {shown.length < count && (
        <button type="button" onClick={ask}>
          <Icon name="hint" />
          {words(shown.length ? "page.hint.more" : "page.hint.first")}
        </button>
      )}
    </div>
  );
}

interface Props {
  exercise: Exercise;
  details: Details | "failed" | null;
  hints: Hints;
  onRetry: () => void;
}

export function Statement({ exercise, details, hints, onRetry }: Props) {
  const { course, words, language } = useSite();
  const pane = useRef<HTMLElement>(null);
  const set = course.sets.find(({ exercises }) => exercises.includes(exercise.name));
  // A keyboard and a screen reader begin here, as on a new page.
  useLayoutEffect(() => pane.current!.focus({ focusVisible: false } as FocusOptions), []);
  return (
    <section class="pane statement stack" ref={pane} tabIndex={0} aria-labelledby="title">
      <div>
        {set?.title && <p class="soft">{set.title[language]}</p>}
        <h1 id="title">{exercise.title[language]}</h1>
      </div>
      {details === "failed"
        ? (
          <div class="notice fault row" role="alert">
            <p class="grows">{words("page.no-statement")}</p>
            <button type="button" onClick={onRetry}>{words("page.retry")}</button>
          </div>
        )
        : details && (
          <>
            <Prose html={details.statement[language]} />
            {details.drawings[language].length > 0 && (
              <Blocks blocks={details.drawings[language]} />
            )}
          </>
        )}
      <HintList hints={hints} />
    </section>
  );
}
