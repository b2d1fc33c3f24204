// The last step: writing the grades, and passing marks between laptops.

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "../../common/icon.tsx";
import { api } from "../api.ts";
import { filesIn, isToDo } from "../stacks.ts";
import { type AtDesk, Dialog } from "./parts.tsx";

const BROKEN = 2;

export function Finish({ desk }: AtDesk) {
  const { words, ledger, marks: { canWrite, isBehind, uploads, strays } } = desk;
  const isWriting = useSignal(false);
  const ending = useSignal<{ status: number; said: string } | null>(null);
  const merged = useSignal<string[]>([]);
  const untried = useSignal(0);
  const picker = useRef<HTMLInputElement>(null);

  const write = async () => {
    isWriting.value = true;
    await ledger.sync(); // Also waits for the keys that came before.
    const { canWrite, isBehind, uploads } = desk.marks;
    if (canWrite && (isBehind || !uploads.length)) {
      ending.value = await api.write().catch((error) => ({ status: BROKEN, said: error.message }));
      await ledger.sync();
    }
    isWriting.value = false;
  };
  const merge = async () => {
    for (const file of picker.current!.files ?? []) {
      const said = await api.merge(file).then(({ said }) => said, (error) => error.message);
      merged.value = [...merged.value, said];
    }
    picker.current!.value = "";
    await write();
  };
  useEffect(() => {
    api.near(desk.shown).then(({ left }) => untried.value = left, () => ledger.sync());
    write();
  }, []);

  const stacks = desk.stacks.value;
  const unsettled = stacks.filter(({ doubt }) => doubt);
  const doubts = filesIn(unsettled) + strays.length + desk.conflictingItems.length;
  const unmarked = filesIn(stacks.filter(isToDo)) - filesIn(unsettled);
  const isReady = !isBehind && uploads.length > 0 && !isWriting.value;
  const settle = () => {
    desk.prompt.value = null;
    if (unsettled.length) desk.open(unsettled[0].members[0]);
  };
  return (
    <Dialog desk={desk} title={words(canWrite ? "desk.write" : "desk.hand-back")}>
      <div class="finish">
        <div class="outcome" role="status" tabIndex={-1} autofocus data-ready={isReady}>
          {!canWrite ? <p>{words("desk.cannot-write")}</p> : isWriting.value
            ? (
              <>
                <p>{words("desk.writing")}</p>
                <progress aria-label={words("desk.writing")} />
              </>
            )
            : isReady
            ? (
              <>
                <p class="good verdict">
                  <Icon name="tick" />
                  {words("desk.written")}
                </p>
                {uploads.map((path) => <code key={path}>{path}</code>)}
              </>
            )
            : (
              <p class="warn verdict">
                <Icon name="warning" />
                {words("desk.held")}
              </p>
            )}
          {unmarked > 0 && <p class="note">{words("desk.unmarked", { count: unmarked })}</p>}
        </div>
        {doubts > 0 && (
          <button type="button" class="primary" onClick={settle}>
            {words("desk.settle", { count: doubts })}
          </button>
        )}
        {ending.value && !isWriting.value && (
          <details open={ending.value.status > 0 && !doubts && !desk.hidesNames.value}>
            <summary>{words("desk.summary")}</summary>
            <pre tabIndex={0}>{ending.value.said}</pre>
          </details>
        )}
        <h3>{words("desk.together")}</h3>
        <p class="soft">{words("desk.together-text")}</p>
        {canWrite && untried.value > 0 && (
          <p class="soft">{words("desk.untried", { count: untried.value })}</p>
        )}
        <div class="buttons">
          <a class="button" href="api/export" download={`marks-${desk.pile.marker}.jsonl`}>
            <Icon name="download" />
            {words("desk.export")}
          </a>
          <button type="button" onClick={() => picker.current!.click()}>
            <Icon name="upload" />
            {words("desk.merge")}
          </button>
          <input type="file" ref={picker} multiple hidden onChange={merge} />
        </div>
        <div role="status">{merged.value.map((said, at) => <p key={at}>{said}</p>)}</div>
      </div>
    </Dialog>
  );
}
