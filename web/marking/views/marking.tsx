// The right: the score of the files on the screen, their near misses, the rubric and comments.

import { Python } from "../../common/code.tsx";
import { Icon } from "../../common/icon.tsx";
import type { NearMiss, RubricLine } from "../api.ts";
import { KEYED } from "../desk.ts";
import { type AtDesk, Command, Key, targetName } from "./parts.tsx";
import { Prompts } from "./prompts.tsx";

export function Marking({ desk }: AtDesk) {
  const { words, stack } = desk;
  const undone = stack.group.status === "error" ? "desk.later" : "desk.agree";
  return (
    <>
      <Score desk={desk} />
      <div class="choices">
        <NearMisses desk={desk} />
        <Rubric desk={desk} />
        <Comments desk={desk} />
      </div>
      <footer>
        <Prompts desk={desk} />
        {!["score", "item", "comment"].includes(desk.prompt.value?.kind ?? "") && (
          <div class="buttons">
            <Command keys="Enter" class="primary" run={() => desk.done()}>
              {words(stack.isDone ? "desk.next" : undone)}
            </Command>
            {stack.opinion && (
              <Command
                keys="Delete"
                class="quiet"
                run={() => desk.step("clear")}
              >
                {words("desk.clear")}
              </Command>
            )}
          </div>
        )}
      </footer>
    </>
  );
}

function Score({ desk }: AtDesk) {
  const { words, stack: { opinion, members }, exercise } = desk;
  const { automatic, late, extra, overruled } = desk.pile.pieces[desk.shown];
  const targets = Object.entries(desk.files.work.value?.points ?? {});
  const ask = (target: string) => desk.prompt.value = { kind: "score", target };
  const isChanged = opinion && opinion.total !== null;
  const notes = [
    opinion && opinion.score !== null && words("desk.given", { score: opinion.score }),
    opinion && opinion.by !== desk.pile.marker && words("desk.by", { by: opinion.by }),
    late && words("desk.late", { percent: late }),
    overruled !== undefined && words("desk.overruled", { score: overruled }),
    extra && words("desk.extra", { extra: desk.signed(extra) }),
  ];
  return (
    <section class="score">
      <div class="sum">
        <p class="number" aria-live="polite">
          <b class="total">{desk.number(opinion?.total ?? automatic)}</b>
          <span class="soft">{` / ${desk.number(exercise.most)}`}</span>
        </p>
        <p class="soft">
          {isChanged
            ? words("desk.was", { score: desk.number(automatic) })
            : words("desk.automatic")}
          <br />
          {words("desk.for", { count: members.length })}
        </p>
        <div class="setters">
          <Command keys="s" class="quiet" run={() => ask("")}>{words("desk.score")}</Command>
          <Command keys="f" class="quiet" run={() => desk.giveFullMarks()}>
            {words("desk.full")}
          </Command>
        </div>
      </div>
      {targets.length > 1 && (
        <div class="targets">
          {targets.map(([target, [earned, most]]) => {
            const given = opinion?.parts[target] ?? earned;
            return (
              <button type="button" key={target} onClick={() => ask(target)}>
                <code class="clipped">{targetName(target, desk)}</code>
                <span class="number">
                  {given === earned ? desk.number(earned) : (
                    <>
                      <s class="soft">{desk.number(earned)}</s> <b>{desk.number(given)}</b>
                    </>
                  )}
                  <span class="soft">{` / ${desk.number(most)}`}</span>
                </span>
              </button>
            );
          })}
        </div>
      )}
      {desk.deviating.length > 0 && (
        <p class="note deviating">
          {words("desk.deviating", { count: desk.deviating.length })}
          <Command keys="Shift+x" run={() => desk.separateDeviating()}>
            {words("desk.take-them-out")}
          </Command>
        </p>
      )}
      {notes.filter(Boolean).map((note) => <p key={note} class="note">{note}</p>)}
    </section>
  );
}

function NearMisses({ desk }: AtDesk) {
  const near = desk.files.near.value;
  if (desk.stack.group.status !== "failed") return null;
  const next = desk.nextAmong(near?.misses ?? []);
  const none = desk.words(near?.misses ? "desk.no-near-miss" : "desk.trying");
  const failure = !near?.misses && desk.files.failure.value;
  const problem = failure ? desk.words("desk.near-failed", { problem: failure }) : near?.problem;
  return (
    <section>
      <h3>{desk.words("desk.near-misses")}</h3>
      {near?.misses?.map((miss, at) => (
        <Suggestion key={at} desk={desk} miss={miss} isNext={miss === next} />
      ))}
      {!near?.misses?.length && !problem && <p class="soft">{near ? none : "\u00a0"}</p>}
      {problem && <p class="note">{problem}</p>}
    </section>
  );
}

function Suggestion({ desk, miss, isNext }: AtDesk & { miss: NearMiss; isNext: boolean }) {
  const { words } = desk;
  const isTaken = desk.hasTaken(miss);
  const [label, take] = [words("desk.take", { score: miss.score }), () => desk.take(miss)];
  const untaken = isNext
    ? <Command keys="t" run={take}>{label}</Command>
    : <button type="button" onClick={take}>{label}</button>;
  return (
    <div class={`suggestion ${miss.kind}`}>
      <p>{miss.words}</p>
      {isTaken
        ? (
          <p class="good taken">
            <Icon name="tick" />
            {words("desk.taken")}
          </p>
        )
        : untaken}
      {!isTaken && miss.edits.length > 0 && (
        <div class="edits" tabIndex={0} data-scrolls>
          {miss.edits.map((edit, at) => <Edit key={at} desk={desk} edit={edit} />)}
        </div>
      )}
    </div>
  );
}

/** Without the indentation that both lines have. */
function Edit({ desk, edit }: AtDesk & { edit: NearMiss["edits"][number] }) {
  const sides = (["old", "new"] as const).filter((side) => edit[side] !== null);
  const margin = Math.min(...sides.map((side) => edit[side]!.search(/\S|$/)));
  const place = [edit.file, edit.cell && `[${edit.cell}]`, edit.line].filter(Boolean).join(" ");
  return (
    <>
      {sides.map((side) => (
        <div key={side} class={side}>
          <span class="soft">{side === sides[0] && place} {side === "old" ? "−" : "+"}</span>
          <code>
            <Python text={desk.discreet(edit[side]!.slice(margin), desk.shown)} />
          </code>
        </div>
      ))}
    </>
  );
}

function Rubric({ desk }: AtDesk) {
  const { words, rubric, prompt } = desk;
  return (
    <section>
      <div class="section-head">
        <h3>{words("desk.rubric")}</h3>
        {rubric.length > KEYED &&
          (
            <Command keys="m" class="quiet" run={() => desk.nextKeyed()}>
              {words("desk.more")}
            </Command>
          )}
        {rubric.length > 0 && (
          <Command
            keys="e"
            class="quiet"
            run={() => prompt.value = { kind: "pick" }}
          >
            {words("desk.edit")}
          </Command>
        )}
        <Command keys="r" class="quiet" run={() => prompt.value = { kind: "item" }}>
          {words("desk.new")}
        </Command>
      </div>
      {prompt.value?.kind === "pick" && <p class="note" role="status">{words("desk.pick")}</p>}
      {!rubric.length && <p class="soft">{words("desk.no-items")}</p>}
      <ul class="rubric">
        {rubric.map((line, at) => (
          <ItemRow key={line.id} desk={desk} line={line} position={at - desk.firstKeyed.value} />
        ))}
      </ul>
    </section>
  );
}

function ItemRow({ desk, line, position }: AtDesk & { line: RubricLine; position: number }) {
  const [{ words, points, target }] = line.sides;
  const key = position >= 0 && position < KEYED ? String((position + 1) % KEYED) : undefined;
  const press = () => {
    if (desk.prompt.value?.kind === "pick") desk.prompt.value = { kind: "item", line };
    else desk.toggle(line.id);
  };
  return (
    <li>
      <button
        type="button"
        aria-pressed={Boolean(desk.stack.opinion?.items.includes(line.id))}
        aria-keyshortcuts={key}
        onClick={press}
      >
        <span class="digit">{key && <Key name={key} />}</span>
        <b class={`number points ${points < 0 ? "bad" : "good"}`}>
          {line.sides[1] ? "?" : desk.signed(points)}
        </b>
        <span class="words">
          {words} {target && <code class="soft">{targetName(target, desk)}</code>}
        </span>
        <Icon name="tick" />
      </button>
    </li>
  );
}

function Comments({ desk }: AtDesk) {
  const { words } = desk;
  const comments = desk.marks.marks[desk.shown]?.opinions[0]?.comments ?? [];
  return (
    <section>
      <div class="section-head">
        <h3>{words("desk.comments")}</h3>
        <Command keys="c" class="quiet" run={() => desk.prompt.value = { kind: "comment" }}>
          {words("desk.new")}
        </Command>
      </div>
      <ul class="comments">
        {comments.map(({ text, line }, at) => (
          <li key={at}>
            <span>
              {line && <span class="soft">{words("desk.line", { line }) + ": "}</span>}
              {text}
            </span>
            <button
              type="button"
              class="quiet"
              aria-label={words("desk.remove-comment", { text })}
              onClick={() => desk.step("uncomment", { text })}
            >
              <Icon name="cross" />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
