// What the upload waits for: conflicts, and marks on work that is no longer what it was.

import type { Opinion } from "../api.ts";
import { type AtDesk, Command, Key, Reasons } from "./parts.tsx";

const MAX_NAMED = 5;

export function Settling({ desk }: AtDesk) {
  const { words, stack: { doubt, standing: { opinions }, members }, exercise } = desk;
  const { automatic } = desk.pile.pieces[desk.shown];
  const [first] = opinions;
  const values = {
    count: members.length,
    then: `${desk.number(first.automatic)} / ${desk.number(first.most)}`,
    now: `${desk.number(automatic)} / ${desk.number(exercise.most)}`,
  };
  const side = (at: number, title: string, opinion?: Opinion) => (
    <button
      type="button"
      key={at}
      class="side-choice"
      onClick={() => desk.pressNumber(at)}
    >
      <Key name={String(at + 1)} />
      <span>
        <b>{title}</b>
        {opinion && <Reasons desk={desk} opinion={opinion} />}
      </span>
      <b class="number">{desk.number(opinion?.total ?? automatic)}</b>
    </button>
  );
  return (
    <>
      <div class="choices settling">
        <h2 class="warn">{words(`desk.doubt.${doubt}.title`)}</h2>
        <p>{words(`desk.doubt.${doubt}.text`, values)}</p>
        {doubt === "conflict"
          ? opinions.map((opinion, at) => side(at, opinion.by, opinion))
          : [side(0, words("desk.keep"), first), side(1, words("desk.drop"))]}
        <p class="soft">{words("desk.settle-hint", values)}</p>
      </div>
      <footer>
        <Command keys="Enter" run={() => desk.done()}>{words("desk.later")}</Command>
      </footer>
    </>
  );
}

/** Those that belong to no file on the list. */
export function LooseEnds({ desk }: AtDesk) {
  const { words, marks: { strays } } = desk;
  const named = strays.slice(0, MAX_NAMED).map(({ student, exercise }) =>
    desk.hidesNames.value ? exercise : `${student} (${exercise})`
  );
  const names = named.join(", ") + (strays.length > MAX_NAMED ? ", …" : "");
  const settle = (move: boolean) => desk.step("settle_strays", { move });
  return (
    <>
      {desk.conflictingItems.map(({ id, sides }) => (
        <div key={id} class="loose-end">
          <p>{words("desk.item-conflict")}</p>
          {sides.map((item, at) => (
            <button
              type="button"
              key={at}
              onClick={() => desk.define(id, item)}
            >
              {item.by}:{" "}
              {item.removed ? words("desk.removed") : `${desk.signed(item.points)} ${item.words}`}
            </button>
          ))}
        </div>
      ))}
      {strays.length > 0 && (
        <div class="loose-end">
          <p>{words("desk.strays", { count: strays.length, names })}</p>
          <button type="button" onClick={() => settle(true)}>{words("desk.move-strays")}</button>
          <button type="button" onClick={() => settle(false)}>{words("desk.drop-strays")}</button>
        </div>
      )}
    </>
  );
}
