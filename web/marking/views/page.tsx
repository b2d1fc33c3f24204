// The frame: the bar at the top, three columns, and what interrupts them.

import { Icon } from "../../common/icon.tsx";
import { SHORTCUTS } from "../keys.ts";
import { filesIn, isToDo } from "../stacks.ts";
import { Find } from "./find.tsx";
import { Finish } from "./finish.tsx";
import { GroupList } from "./groups.tsx";
import { Marking } from "./marking.tsx";
import { type AtDesk, Command, Dialog, Key } from "./parts.tsx";
import { LooseEnds, Settling } from "./settling.tsx";
import { WorkView } from "./work.tsx";

export function Page({ desk }: AtDesk) {
  const kind = desk.prompt.value?.kind;
  if (!desk.stack) return <p class="broken">{desk.words("desk.empty")}</p>;
  return (
    <>
      <TopBar desk={desk} />
      <Alerts desk={desk} />
      <div class="columns">
        <GroupList desk={desk} />
        <WorkView desk={desk} />
        <aside class="card side" aria-label={desk.words("desk.mark")}>
          {desk.stack.doubt ? <Settling desk={desk} /> : <Marking desk={desk} />}
        </aside>
      </div>
      {kind === "find" && <Find desk={desk} />}
      {kind === "help" && <Help desk={desk} />}
      {kind === "finish" && <Finish desk={desk} />}
    </>
  );
}

function TopBar({ desk }: AtDesk) {
  const { words, hidesNames, prompt } = desk;
  const counted = desk.stacks.value.filter(({ section }) => ["settle", "failed"].includes(section));
  const left = counted.filter(isToDo);
  return (
    <header class="top">
      <h1>{desk.pile.title || words("desk.mark")}</h1>
      <div class="left-to-do">
        <progress
          aria-label={words("desk.progress")}
          max={filesIn(counted) || 1}
          value={(filesIn(counted) || 1) - filesIn(left)}
        />
        <span class="soft number">
          {left.length
            ? words("desk.left", { groups: left.length, files: filesIn(left) })
            : words("desk.none-left")}
        </span>
      </div>
      <Saved desk={desk} />
      <Command keys="u" class="quiet" run={() => desk.travel("undo")}>{words("desk.undo")}</Command>
      <Command keys="g" class="quiet" run={() => prompt.value = { kind: "find" }}>
        {words("desk.find")}
      </Command>
      <Command keys="n" class="quiet" run={() => hidesNames.value = !hidesNames.value}>
        {words(hidesNames.value ? "desk.show-names" : "desk.hide-names")}
      </Command>
      <Command keys="?" class="quiet" run={() => prompt.value = { kind: "help" }}>
        {words("desk.keys")}
      </Command>
      <Command keys="w" run={() => prompt.value = { kind: "finish" }}>
        {words(desk.marks.canWrite ? "desk.write" : "desk.hand-back")}
      </Command>
    </header>
  );
}

function Saved({ desk: { ledger, words } }: AtDesk) {
  const state = ledger.isLost.value ? "lost" : ledger.busy.value ? "saving" : "saved";
  return (
    <span class={`saved ${state === "lost" ? "bad" : "soft"}`} data-state={state}>
      <Icon name={({ lost: "warning", saving: "clock", saved: "tick" } as const)[state]} />
      {words(`desk.${state}`)}
    </span>
  );
}

function Alerts({ desk }: AtDesk) {
  const { ledger, words } = desk;
  const waiting = ledger.waiting.value;
  const problem = ledger.isLost.value ? words("desk.lost-help") : ledger.refusal.value;
  const told = waiting ? words("desk.waiting", { count: waiting }) : desk.told.value;
  return (
    <section class="alerts" aria-label={words("desk.alerts")}>
      {desk.marks.problem && <p class="loose-end">{desk.marks.problem}</p>}
      <LooseEnds desk={desk} />
      <div class="toasts">
        <p class="toast bad" role="alert">{problem}</p>
        <p class="toast" role="status">{told}</p>
      </div>
    </section>
  );
}

function Help({ desk }: AtDesk) {
  const numbers = { keys: ["1 … 0"], name: "numbers" };
  return (
    <Dialog desk={desk} title={desk.words("desk.keys")}>
      <dl class="shortcuts">
        {[numbers, ...SHORTCUTS].map(({ keys, name }) => (
          <div key={name}>
            <dt>
              <Key name={keys[0]} />
            </dt>
            <dd>{desk.words(`desk.key.${name}`)}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
