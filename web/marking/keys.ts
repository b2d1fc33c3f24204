// The keyboard. The same table is the page of help.

import type { Desk } from "./desk.ts";

interface Shortcut {
  /** As `KeyboardEvent.key` has them, after any `Shift+` or `Control+`. The first is shown. */
  keys: string[];
  /** Its words are `desk.key.NAME`. */
  name: string;
  run: (desk: Desk) => void;
}

export const SHORTCUTS: Shortcut[] = [
  { keys: ["Enter"], name: "done", run: (desk) => desk.done() },
  { keys: ["t"], name: "take", run: (desk) => desk.take() },
  { keys: ["r"], name: "item", run: (desk) => desk.prompt.value = { kind: "item" } },
  { keys: ["e"], name: "edit", run: (desk) => desk.prompt.value = { kind: "pick" } },
  { keys: ["m"], name: "more", run: (desk) => desk.nextKeyed() },
  { keys: ["s"], name: "score", run: (desk) => desk.prompt.value = { kind: "score", target: "" } },
  { keys: ["f"], name: "full", run: (desk) => desk.giveFullMarks() },
  { keys: ["c"], name: "comment", run: (desk) => desk.prompt.value = { kind: "comment" } },
  { keys: ["x"], name: "apart", run: (desk) => desk.separate() },
  { keys: ["Shift+x"], name: "deviating", run: (desk) => desk.separateDeviating() },
  { keys: ["Delete", "Backspace"], name: "clear", run: (desk) => desk.step("clear") },
  { keys: ["u", "Control+z"], name: "undo", run: (desk) => desk.travel("undo") },
  {
    keys: ["Shift+u", "Control+y", "Control+Shift+z"],
    name: "redo",
    run: (desk) => desk.travel("redo"),
  },
  { keys: ["ArrowRight", "l"], name: "next-file", run: (desk) => desk.moveToFile(1) },
  { keys: ["ArrowLeft", "h"], name: "last-file", run: (desk) => desk.moveToFile(-1) },
  { keys: ["ArrowDown", "j"], name: "next-group", run: (desk) => desk.moveToStack(1) },
  { keys: ["ArrowUp", "k"], name: "last-group", run: (desk) => desk.moveToStack(-1) },
  { keys: ["Shift+ArrowDown"], name: "next-exercise", run: (desk) => desk.moveToExercise(1) },
  { keys: ["Shift+ArrowUp"], name: "last-exercise", run: (desk) => desk.moveToExercise(-1) },
  { keys: ["g", "/"], name: "find", run: (desk) => desk.prompt.value = { kind: "find" } },
  { keys: ["PageDown"], name: "scroll-down", run: () => scrollCode(1) },
  { keys: ["PageUp"], name: "scroll-up", run: () => scrollCode(-1) },
  { keys: ["n"], name: "names", run: (desk) => desk.hidesNames.value = !desk.hidesNames.value },
  { keys: ["w"], name: "finish", run: (desk) => desk.prompt.value = { kind: "finish" } },
  { keys: ["?"], name: "help", run: (desk) => desk.prompt.value = { kind: "help" } },
];

const REPEATING = /^(next|last|scroll)-/;

export function onKey(event: KeyboardEvent, desk: Desk): void {
  const { prompt, ledger } = desk;
  const target = event.target as HTMLElement;
  if (event.key === "Escape") {
    if (ledger.waiting.value) ledger.giveUp();
    prompt.value = null;
    return;
  }
  const position = digitOf(event);
  if (prompt.value?.kind === "pick") {
    const line = position === null ? null : desk.rubric[desk.firstKeyed.value + position];
    if (line) event.preventDefault();
    if (event.key !== "Shift") prompt.value = line ? { kind: "item", line } : null;
    return;
  }
  const isPressed = event.key === "Enter" && target.closest("button, a, summary");
  const isScrolled = /^(Arrow|Page)/.test(event.key) && target.closest("[data-scrolls]") === target;
  if (prompt.value || isPressed || isScrolled || event.altKey || !desk.stack) return;
  const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(nameOf(event)));
  if (position === null && !shortcut) return;
  event.preventDefault();
  // A key that is held down must not mark one group after another.
  if (event.repeat && !REPEATING.test(shortcut?.name ?? "")) return;
  if (position === null) shortcut!.run(desk);
  else desk.pressNumber(position);
}

/** By its place on the keyboard, since a Belgian one has the digits under Shift. 0 comes last. */
function digitOf({ code, key, ctrlKey, metaKey, altKey }: KeyboardEvent): number | null {
  const digit = code.match(/^Digit(\d)$/)?.[1] ?? key.match(/^\d$/)?.[0];
  return digit && !(ctrlKey || metaKey || altKey) ? (Number(digit) + 9) % 10 : null;
}

function nameOf({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): string {
  const shift = shiftKey && /^[a-z]/i.test(key) ? "Shift+" : "";
  return (ctrlKey || metaKey ? "Control+" : "") + shift + (key[1] ? key : key.toLowerCase());
}

function scrollCode(pages: number): void {
  const pane = document.querySelector(".listings");
  pane?.scrollBy({ top: pages * pane.clientHeight * 0.8 });
}
