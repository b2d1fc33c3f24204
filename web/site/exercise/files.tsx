// The editor with a tab for each file: the pupil's, and those that are only there to be read.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Editor, type Mark } from "../../common/editor.tsx";
import { Icon, type IconName } from "../../common/icon.tsx";
import type { Place, Problem } from "../../engine/contract.ts";
import type { Details } from "../../engine/course.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Tabs } from "../parts/tabs.tsx";
import { useSite } from "../site.ts";
import { History } from "../work/history.tsx";
import type { Bench } from "./bench.ts";

type Opened = "versions" | "stub" | "new";

/** How long the typing must pause before we point at anything. */
const PAUSE_MILLISECONDS = 900;

export function Files({ bench, data }: { bench: Bench; data: Details["data"] }) {
  const { words, shelf, python } = useSite();
  const { exercise } = bench;
  const dialog = useSignal<Opened | null>(null);
  const close = () => dialog.value = null;
  const files = bench.files.value;
  const written = bench.ending.value?.written ?? [];
  const all = new Map<string, { name: string; text: string | null; url?: string }>(
    [...files, ...data, ...written, ...files].map((file) => [file.name, file]),
  );
  const file = all.get(bench.file.value) ?? files[0];
  const position = files.findIndex(({ name }) => name === file.name);
  const edit = (text: string) =>
    shelf.type(exercise, bench.files.value.with(position, { name: file.name, text }));

  const isIdle = python.value.kind === "ready" && !bench.activity.value && !exercise.unavailable;
  useEffect(() => {
    if (!isIdle || bench.current(bench.problems.value)) return;
    const timer = setTimeout(() => bench.findProblems(), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [JSON.stringify(files), isIdle]);
  const problems = bench.current(bench.problems.value)?.found.filter((at) => at.file === file.name);
  const tool = (icon: IconName, key: string, opens: Opened) => (
    <button
      type="button"
      class="quiet"
      title={words(key)}
      onClick={() => dialog.value = opens}
    >
      <Icon name={icon} />
      <span class={opens === "new" || all.size > 2 ? "unseen" : "roomy"}>{words(key)}</span>
    </button>
  );

  return (
    <section class="card files" aria-label={words("page.files")}>
      <div class="bar">
        <Tabs
          label={words("page.files")}
          panel="file"
          tabs={[...all.keys()].map((name) => ({ key: name, content: name }))}
          selected={file.name}
          onSelect={(name) => bench.file.value = name}
        />
        {tool("plus", "page.file.new", "new")}
        <span class="grows" />
        {position >= exercise.stubs.length && (
          <button
            type="button"
            class="quiet"
            onClick={() => shelf.replace(exercise, files.toSpliced(position, 1))}
          >
            {words("page.file.remove")}
          </button>
        )}
        {tool("clock", "page.versions.open", "versions")}
        {tool("reset", "page.versions.reset", "stub")}
      </div>
      {shelf.hasNewStub(exercise) && (
        <div class="banner" role="status">
          <p class="grows">{words("page.stub.changed")}</p>
          <button type="button" onClick={() => dialog.value = "stub"}>
            {words("page.stub.view")}
          </button>
          <button type="button" onClick={() => shelf.replace(exercise, files)}>
            {words("page.stub.keep")}
          </button>
        </div>
      )}
      <div id="file" role="tabpanel" aria-label={file.name}>
        {file.text === null
          ? (
            <p class="empty">
              {words("page.file.no-text")}{" "}
              {"url" in file && (
                <a href={file.url} download={file.name}>{words("page.work.download")}</a>
              )}
            </p>
          )
          : (
            <Editor
              file={file.name}
              text={file.text}
              label={words(position < 0 ? "page.file.shown" : "page.file.editor", {
                file: file.name,
              })}
              marks={marksOf(bench, file.name, problems ?? [])}
              onChange={position < 0 ? undefined : edit}
            />
          )}
      </div>
      <Footer problem={problems?.[0]} isReadOnly={position < 0} />
      {dialog.value === "new" && <NewFile bench={bench} taken={[...all.keys()]} onClose={close} />}
      {(dialog.value === "versions" || dialog.value === "stub") && (
        <History exercise={exercise} opensOnStub={dialog.value === "stub"} onClose={close} />
      )}
    </section>
  );
}

/** The lines that the open panel and the console speak of, and what is underlined. */
function marksOf(bench: Bench, file: string, problems: Problem[]): Mark[] {
  const here = (place: Place | null | undefined, kind: Mark["kind"]): Mark[] =>
    place?.file === file ? [{ line: place.line, kind }] : [];
  const cause = bench.current(bench.result.value) && bench.cause.value;
  const lines = {
    statement: [],
    drawing: [],
    check: cause?.line
      ? here({ file: cause.file ?? bench.files.value[0].name, line: cause.line }, "fault")
      : [],
    steps: [
      ...here(bench.current(bench.trace.value)?.steps[bench.step.value], "current"),
      ...here(bench.current(bench.explanation.value)?.place, "fault"),
    ],
  };
  const underlined = problems.map(({ line, column, severity }): Mark => ({
    line,
    kind: severity === "error" ? "fault" : "comment",
    underline: column ?? "line",
  }));
  const ended = here(bench.current(bench.ending.value)?.place, "fault");
  return [...lines[bench.panel.value], ...ended, ...underlined];
}

function Footer({ problem, isReadOnly }: { problem?: Problem; isReadOnly: boolean }) {
  const { words, store } = useSite();
  return (
    <div class="footer">
      <p role="status" class={`grows ${problem?.severity === "error" ? "bad" : "warn"}`}>
        {problem && words("page.file.problem", { line: problem.line, message: problem.message })}
      </p>
      {!problem && !isReadOnly && <span class="way-out">{words("page.file.way-out")}</span>}
      <span class={store.trouble.value ? "bad" : "saved"} aria-busy={store.unsaved.value.size > 0}>
        {words(
          isReadOnly
            ? "page.file.read-only"
            : `page.file.${store.trouble.value ? "not-saved" : "saved"}`,
        )}
      </span>
    </div>
  );
}

function NewFile(
  { bench, taken, onClose }: { bench: Bench; taken: string[]; onClose: () => void },
) {
  const { words, shelf } = useSite();
  const fault = useSignal("");
  const add = (event: SubmitEvent) => {
    event.preventDefault();
    const typed = String(new FormData(event.currentTarget as HTMLFormElement).get("name"));
    const name = `${typed.trim().replace(/\.py$/i, "")}.py`;
    if (!/^[a-z_]\w{0,60}\.py$/i.test(name)) fault.value = "page.file.bad-name";
    else if (taken.some((other) => other.toLowerCase() === name.toLowerCase())) {
      fault.value = "page.file.taken";
    } else {
      shelf.replace(bench.exercise, [...bench.files.value, { name, text: "" }]);
      bench.file.value = name;
      onClose();
    }
  };
  return (
    <Dialog title={words("page.file.new")} onClose={onClose}>
      <p>{words("page.file.why")}</p>
      <form class="row" onSubmit={add}>
        <label class="field">
          {words("page.file.name")}
          <input name="name" autofocus autocomplete="off" autocapitalize="off" spellcheck={false} />
        </label>
        <button type="submit" class="primary">{words("page.file.add")}</button>
      </form>
      {fault.value && <p class="notice fault" role="alert">{words(fault.value)}</p>}
    </Dialog>
  );
}
