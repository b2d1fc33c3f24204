// The list at the left: each exercise, and the groups of the one that is open.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Icon } from "../../common/icon.tsx";
import type { Desk } from "../desk.ts";
import { filesIn, isToDo, SECTIONS, type Stack } from "../stacks.ts";
import type { AtDesk } from "./parts.tsx";

/** Rows on either side of the open one. More would make each key slower in a large class. */
const NEARBY = 40;

export function GroupList({ desk }: AtDesk) {
  const list = useRef<HTMLElement>(null);
  const byExercise = Map.groupBy(desk.stacks.value, ({ group }) => group.exercise);
  useLayoutEffect(() => {
    list.current!.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [desk.stack.members[0], desk.stack.section]);
  return (
    <nav class="groups" aria-label={desk.words("desk.groups")} ref={list}>
      {[...byExercise].map(([name, stacks]) => {
        const [isOpen, left] = [name === desk.exercise.name, stacks.filter(isToDo).length];
        return (
          <section key={name}>
            <h2>
              <button type="button" aria-expanded={isOpen} onClick={() => desk.openExercise(name)}>
                <span class="clipped">{name}</span>
                {left
                  ? <span class="soft number">{desk.words("desk.to-do", { count: left })}</span>
                  : <Tick desk={desk} />}
              </button>
            </h2>
            {isOpen && <Sections desk={desk} stacks={stacks} />}
          </section>
        );
      })}
    </nav>
  );
}

function Sections({ desk, stacks }: AtDesk & { stacks: Stack[] }) {
  const at = stacks.indexOf(desk.stack);
  return (
    <>
      {SECTIONS.map((section) => {
        const own = stacks.filter((stack) => stack.section === section);
        const centre = Math.min(Math.max(at - stacks.indexOf(own[0]), 0), own.length);
        const [from, to] = [Math.max(centre - NEARBY, 0), centre + NEARBY];
        const more = (rest: Stack[], next?: Stack) =>
          rest.length > 0 && (
            <li>
              <button type="button" class="more soft" onClick={() => desk.open(next!.members[0])}>
                {desk.words("desk.more-groups", { count: rest.length })}
              </button>
            </li>
          );
        return own.length > 0 && (
          <div key={section}>
            <h3 class={section === "settle" ? "warn" : "soft"}>
              {desk.words(`desk.section.${section}`, { count: filesIn(own) })}
            </h3>
            <ul>
              {more(own.slice(0, from), own[from - 1])}
              {own.slice(from, to).map((it) => <Row key={it.members[0]} desk={desk} stack={it} />)}
              {more(own.slice(to), own[to])}
            </ul>
          </div>
        );
      })}
    </>
  );
}

function Row({ desk, stack }: AtDesk & { stack: Stack }) {
  const { members, opinion, group, isDone, doubt, standing } = stack;
  const [first, count] = [members[0], members.length];
  const { repeats, automatic } = desk.pile.pieces[first];
  const [isCurrent, title] = [stack === desk.stack, titleOf(stack, desk)];
  const detail = standing.apart && count === 1
    ? desk.nameOf(first)
    : desk.discreet(group.case, group.members[0]);
  const score = opinion?.total ?? automatic;
  // A key changes two or three rows of many.
  return useMemo(() => (
    <li>
      <button
        type="button"
        class={isDone ? "row done" : "row"}
        aria-current={isCurrent || undefined}
        tabIndex={isCurrent ? 0 : -1}
        onClick={() => desk.open(first)}
      >
        <span class="count number">{count}×</span>
        <span class="about">
          <span class="title">{title}</span>
          {repeats && <span class="clipped bad">{desk.words("desk.repeats")}</span>}
          {detail && !repeats && <code class="clipped soft">{detail}</code>}
        </span>
        <span class="state number">
          {doubt ? <Icon name="warning" /> : desk.number(score)}
          {isDone && <Tick desk={desk} />}
        </span>
      </button>
    </li>
  ), [first, count, isCurrent, isDone, title, detail, repeats, doubt, score]);
}

function Tick({ desk }: AtDesk) {
  return (
    <span class="good tick">
      <Icon name="tick" />
      <span class="unseen">{desk.words("desk.marked")}</span>
    </span>
  );
}

export function titleOf({ group, members }: Stack, desk: Desk): string {
  const usual = () => desk.words(`desk.status.${group.status}`);
  return group.title ? desk.discreet(group.title, members[0]) : usual();
}
