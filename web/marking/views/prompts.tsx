// The forms for a score, an item and a comment. They lie beside the code, which stays in view.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { causesOf } from "../../common/result.ts";
import type { Place, RubricLine } from "../api.ts";
import type { Desk } from "../desk.ts";
import { type AtDesk, Command, Key, targetName } from "./parts.tsx";

const MAX_TEXT = 1000;
const WHOLE: Place = { line: null, file: null, cell: null };
const UNSIGNED = String.raw`(\d{1,6}([.,]\d{1,2})?|[.,]\d{1,2})`;

export function Prompts({ desk }: AtDesk) {
  const prompt = desk.prompt.value;
  switch (prompt?.kind) {
    case "score":
      return <ScoreForm key={prompt.target} desk={desk} first={prompt.target} />;
    case "item":
      return <ItemForm key={prompt.line?.id} desk={desk} line={prompt.line} />;
    case "comment":
      return <CommentForm desk={desk} />;
    default:
      return null;
  }
}

/** Where the comment that is being typed will go. */
export function commentPlace(desk: Desk): Place | null {
  const [prompt, work] = [desk.prompt.value, desk.files.work.value];
  if (prompt?.kind !== "comment") return null;
  const atFault = work && causesOf(work.result).find(({ line }) => line);
  const { line, file, cell } = prompt.place ?? atFault ?? WHOLE;
  return { line, file, cell };
}

interface FormProps extends AtDesk {
  title: string;
  hint: string;
  save: (fields: Record<string, string>) => void;
  /** Called with 1 or -1 for an arrow down or up. */
  move: (by: number) => void;
  more?: ComponentChildren;
  children: ComponentChildren;
}

function Form({ desk, title, hint, save, move, more, children }: FormProps) {
  const form = useRef<HTMLFormElement>(null);
  const close = () => desk.prompt.value = null;
  // Also after a click on another line, which takes the focus along.
  useLayoutEffect(() => form.current!.querySelector("input")!.focus(), [title]);
  useLayoutEffect(() => form.current!.querySelector("input")!.select(), []);
  const submit = (event: Event) => {
    event.preventDefault();
    save(Object.fromEntries(new FormData(form.current!)) as Record<string, string>);
    close();
  };
  const onKey = (event: KeyboardEvent) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    move(by);
  };
  return (
    <form ref={form} aria-label={title} autocomplete="off" onSubmit={submit} onKeyDown={onKey}>
      <h3 aria-live="polite">{title}</h3>
      {children}
      <p class="soft hint">{hint}</p>
      <div class="buttons">
        <button type="submit" class="primary">
          {desk.words("desk.save")}
          <Key name="Enter" />
        </button>
        {more}
        <Command keys="Escape" class="quiet" run={close}>{desk.words("desk.cancel")}</Command>
      </div>
    </form>
  );
}

function ScoreForm({ desk, first }: AtDesk & { first: string }) {
  const { words, exercise } = desk;
  const [target, field, move] = useTarget(desk, first);
  const most = target ? exercise.targets[target] : exercise.most;
  const save = ({ points }: Record<string, string>) =>
    desk.step("score", { target, points: points.trim() ? numberIn(points) : null });
  return (
    <Form
      desk={desk}
      title={words("desk.score")}
      hint={words("desk.score-hint")}
      {...{ save, move }}
    >
      <div class="fields">
        <label class="narrow">
          {words("desk.out-of", { most })}
          <input
            name="points"
            inputMode="decimal"
            pattern={`\\s*${UNSIGNED}?\\s*`}
            title={words("desk.score-form")}
          />
        </label>
        {field}
      </div>
    </Form>
  );
}

function ItemForm({ desk, line }: AtDesk & { line?: RubricLine }) {
  const { words } = desk;
  const item = line?.sides[0];
  const [target, field, move] = useTarget(desk, item?.target ?? "");
  const text = useRef<HTMLInputElement>(null);
  const save = (fields: Record<string, string>) => {
    const exercise = fields.everywhere && !target ? "" : desk.exercise.name;
    const about = { words: fields.words, points: numberIn(fields.points) };
    desk.define(line?.id ?? null, { ...about, exercise, target, removed: false });
  };
  const onPointsKey = (event: KeyboardEvent) => {
    if (event.key !== " ") return;
    event.preventDefault();
    text.current!.focus();
  };
  const remove = () => {
    desk.step("remove", { item: line!.id });
    desk.prompt.value = null;
  };
  const users = Object.values(desk.marks.marks)
    .filter(({ opinions }) => opinions.some(({ items }) => line && items.includes(line.id)));
  return (
    <Form
      desk={desk}
      title={words(line ? "desk.key.edit" : "desk.new-item")}
      hint={line ? words("desk.edit-hint", { count: users.length }) : words("desk.item-hint")}
      more={line && (
        <button type="button" class="danger" onClick={remove}>{words("desk.remove")}</button>
      )}
      {...{ save, move }}
    >
      <div class="fields">
        <label class="narrow">
          {words("desk.item-points")}
          <input
            name="points"
            required
            pattern={`\\s*([+\\-−]${UNSIGNED}|0)\\s*`}
            title={words("desk.item-hint")}
            defaultValue={desk.signed(item?.points ?? -1)}
            onKeyDown={onPointsKey}
          />
        </label>
        <label>
          {words("desk.item-words")}
          <input name="words" ref={text} defaultValue={item?.words} {...TEXT} />
        </label>
      </div>
      {field}
      {!target && desk.pile.exercises.length > 1 && (
        <label class="tick-box">
          <input type="checkbox" name="everywhere" defaultChecked={item?.exercise === ""} />
          {words("desk.everywhere")}
        </label>
      )}
    </Form>
  );
}

function CommentForm({ desk }: AtDesk) {
  const { words } = desk;
  const place = commentPlace(desk)!;
  const move = (by: number) => {
    const lines = (desk.files.work.value?.listings ?? []).flatMap(({ text, file, cell }) =>
      text.split("\n").map((_, at): Place => ({ line: at + 1, file, cell }))
    );
    const places = [WHOLE, ...lines];
    const at = places.findIndex((own) => JSON.stringify(own) === JSON.stringify(place));
    desk.prompt.value = { kind: "comment", place: places[at + by] ?? place };
  };
  const save = ({ text }: Record<string, string>) => desk.step("comment", { text, ...place });
  const title = words(place.line ? "desk.comment-on" : "desk.comment-whole", { line: place.line! });
  return (
    <Form desk={desk} title={title} hint={words("desk.comment-hint")} {...{ save, move }}>
      <input name="text" aria-label={title} {...TEXT} />
    </Form>
  );
}

const TEXT = { required: true, maxLength: MAX_TEXT, pattern: ".*\\S.*" };

/** The function that points go to, the field that chooses it, and the arrows that do. */
function useTarget(desk: Desk, first: string): [string, ComponentChildren, (by: number) => void] {
  const [target, setTarget] = useState(first);
  const targets = ["", ...Object.keys(desk.exercise.targets)];
  const hasChoice = targets.length > 2;
  const field = hasChoice && (
    <label>
      {desk.words("desk.target")}
      <select value={target} onChange={({ currentTarget }) => setTarget(currentTarget.value)}>
        {targets.map((own) => (
          <option key={own} value={own}>{targetName(own, desk) || desk.words("desk.whole")}</option>
        ))}
      </select>
    </label>
  );
  const move = (by: number) =>
    hasChoice && setTarget(targets[targets.indexOf(target) + by] ?? target);
  return [target, field, move];
}

function numberIn(text: string): number {
  return Number(text.replace(",", ".").replace("−", "-"));
}
