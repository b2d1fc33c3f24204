// Small pieces that the views share.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../../common/icon.tsx";
import type { Opinion } from "../api.ts";
import type { Desk } from "../desk.ts";

export interface AtDesk {
  desk: Desk;
}

const SIGNS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

export function Key({ name }: { name: string }) {
  return <kbd>{name.replace(/Arrow\w+/, (arrow) => SIGNS[arrow]).replace("Shift+", "⇧")}</kbd>;
}

interface CommandProps {
  keys: string;
  run: () => unknown;
  class?: string;
  children: ComponentChildren;
}

/** A button that shows its key. */
export function Command({ keys, run, children, ...rest }: CommandProps) {
  return (
    <button type="button" onClick={run} aria-keyshortcuts={keys} {...rest}>
      {children}
      <Key name={keys} />
    </button>
  );
}

export function Dialog({ desk, title, children }: AtDesk & {
  title: string;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = () => desk.prompt.value = null;
  useLayoutEffect(() => dialog.current!.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby="dialog-title" onClose={close}>
      <h2 id="dialog-title">{title}</h2>
      {children}
      <button
        type="button"
        class="quiet close"
        aria-label={desk.words("desk.close")}
        onClick={close}
      >
        <Icon name="cross" />
      </button>
    </dialog>
  );
}

export function targetName(target: string, desk: Desk): string {
  return target === "main" ? desk.words("desk.main") : target;
}

/** A mark in a few lines, where it cannot be edited. */
export function Reasons({ desk, opinion }: AtDesk & { opinion: Opinion }) {
  const { words } = desk;
  const items = desk.marks.rubric.filter(({ id }) => opinion.items.includes(id));
  const lines = [
    ...(opinion.score === null ? [] : [words("desk.given", { score: opinion.score })]),
    ...Object.entries(opinion.scores).map(([target, score]) =>
      `${targetName(target, desk)}: ${words("desk.points", { score })}`
    ),
    ...items.map(({ sides: [item] }) => `${desk.signed(item.points)} ${item.words}`),
    ...opinion.comments.map(({ text }) => `“${text}”`),
  ];
  return (
    <span class="reasons">
      {(lines.length ? lines : [words("desk.agreed")]).map((line) => <span key={line}>{line}
      </span>)}
    </span>
  );
}
