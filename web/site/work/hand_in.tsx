// The two dialogs about all of a pupil's work: handing it in, and taking it elsewhere.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { Icon } from "../../common/icon.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { StandingRow } from "../parts/standing.tsx";
import { type Site, useSite } from "../site.ts";
import { ArchiveError, pack, unpack } from "./archive.ts";
import type { Copy } from "./shelf.ts";

/** Returns the file's name. */
function download({ course, language, shelf, store, pupil }: Site): string {
  const student = (store.get<string>("student") ?? pupil).trim();
  const parts = [course.title[language], student].filter(Boolean);
  const name = parts.map((part) => part.replace(/[\\/:*?"<>|\s]+/g, " ").trim().slice(0, 60));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(pack(course.title[language], student, shelf.copies));
  link.download = `${name.join(" - ")}.zip`;
  link.click();
  return link.download;
}

export function HandIn({ onClose }: { onClose: () => void }) {
  const site = useSite();
  const { words, shelf, store, course } = site;
  const file = useSignal("");
  const standings = shelf.standings.value;
  const begun = standings.filter(({ state }) => state !== "not-started");
  const rest = standings.length - begun.length;
  const submit = (event: Event) => {
    event.preventDefault();
    file.value = download(site);
  };
  return (
    <Dialog title={words("page.hand-in.title")} onClose={onClose}>
      {!shelf.copies.length
        ? <p>{words("page.hand-in.nothing")}</p>
        : (
          <form class="stack" onSubmit={submit}>
            <p>{words("page.hand-in.how")}</p>
            <ul class="standings contents" tabIndex={0} aria-label={words("page.hand-in.contents")}>
              {begun.map((standing) => (
                <li key={standing.exercise.name}>
                  <StandingRow standing={standing} />
                </li>
              ))}
            </ul>
            {rest > 0 && <p class="soft">{words("page.hand-in.not-started", { count: rest })}</p>}
            <Leftovers />
            <div class="row">
              <label class="field">
                {words("page.hand-in.name")}
                <input
                  name="student"
                  autocomplete="off"
                  autofocus
                  value={store.get<string>("student") ?? site.pupil}
                  onInput={(event) => store.set("student", event.currentTarget.value)}
                />
              </label>
              <button type="submit" class="primary">
                <Icon name="download" />
                {words("page.hand-in.download")}
              </button>
            </div>
            <div role="status">
              {file.value && (
                <p class="notice">
                  <strong>{words("page.hand-in.last-step")}</strong>{" "}
                  {words(course.exam ? "page.hand-in.upload-exam" : "page.hand-in.upload", {
                    file: file.value,
                  })}
                </p>
              )}
            </div>
          </form>
        )}
    </Dialog>
  );
}

function Leftovers() {
  const { words, shelf } = useSite();
  const names = shelf.leftovers.map(({ exercise }) => exercise).join(", ");
  return names ? <p class="soft">{words("page.work.leftovers", { names })}</p> : null;
}

export function MyWork({ onClose }: { onClose: () => void }) {
  const site = useSite();
  const { words, shelf } = site;
  const file = useSignal("");
  return (
    <Dialog title={words("page.work.title")} onClose={onClose}>
      <p>{words("page.work.where")}</p>
      <section class="choice">
        <div>
          <h3>{words("page.work.take")}</h3>
          <p class="soft">{words("page.work.take-how")}</p>
          <Leftovers />
        </div>
        <button
          type="button"
          disabled={!shelf.copies.length}
          onClick={() => file.value = download(site)}
        >
          <Icon name="download" />
          {words("page.work.download")}
        </button>
        <div role="status">
          {file.value && <p class="notice">{words("page.work.taken", { file: file.value })}</p>}
        </div>
      </section>
      <Opening />
      <Clearing />
    </Dialog>
  );
}

function Opening() {
  const site = useSite();
  const { words, shelf } = site;
  const picker = useRef<HTMLInputElement>(null);
  const outcome = useSignal<{ text: string; isFault?: boolean; older?: Copy[] } | null>(null);

  async function open(file: File) {
    try {
      const { course, copies } = await unpack(file);
      const ours = copies.filter(({ exercise }) => shelf.find(exercise));
      if (!ours.length) {
        outcome.value = { text: words("page.open.other-course", { course }), isFault: true };
        return;
      }
      const older = copies.filter((copy) => !shelf.merge(copy));
      outcome.value = { text: words("page.open.done", { count: ours.length }), older };
    } catch (error) {
      if (!(error instanceof ArchiveError)) throw error;
      outcome.value = { text: words(error.reason), isFault: true };
    }
  }

  const { text, isFault, older = [] } = outcome.value ?? {};
  const names = older.map(({ exercise }) => shelf.find(exercise)!.title[site.language]).join(", ");
  const preferFile = () => {
    for (const { exercise, files, points } of older) {
      shelf.replace(shelf.find(exercise)!, files, points);
    }
    outcome.value = { text: words("page.open.preferred") };
  };
  return (
    <section class="choice">
      <div>
        <h3>{words("page.open.title")}</h3>
        <p class="soft">{words("page.open.how")}</p>
      </div>
      <button type="button" onClick={() => picker.current!.click()}>
        <Icon name="upload" />
        {words("page.open.pick")}
      </button>
      <input
        type="file"
        hidden
        ref={picker}
        onChange={({ currentTarget: input }) => {
          if (input.files?.length) open(input.files[0]).finally(() => input.value = "");
        }}
      />
      <div role="status">
        {text && (
          <div class={`notice stack ${isFault ? "fault" : ""}`}>
            <p>{text} {names && words("page.open.older", { names })}</p>
            {names && (
              <button type="button" onClick={preferFile}>{words("page.open.prefer")}</button>
            )}
          </div>
        )}
      </div>
    </section>
  );
}

function Clearing() {
  const { words, store } = useSite();
  const stage = useSignal<"idle" | "asking" | "cleared">("idle");
  const clear = async () => {
    await store.clear();
    stage.value = store.trouble.value ? "idle" : "cleared";
  };
  return (
    <section class="choice">
      <div>
        <h3>{words("page.clear.title")}</h3>
        <p class="soft">{words("page.clear.how")}</p>
      </div>
      <button type="button" class="danger" onClick={() => stage.value = "asking"}>
        {words("page.clear.ask")}
      </button>
      <div role="status">
        {stage.value === "cleared" && <p class="notice">{words("page.clear.done")}</p>}
        {stage.value === "asking" && (
          <div class="notice fault stack">
            <p>{words("page.clear.sure")}</p>
            <div class="row">
              <button type="button" onClick={() => stage.value = "idle"}>
                {words("page.cancel")}
              </button>
              <button type="button" class="danger" onClick={clear}>
                {words("page.clear.yes")}
              </button>
            </div>
          </div>
        )}
      </div>
    </section>
  );
}
