// The page of `grader mark`.

import { options, render } from "preact";
import { wordsIn } from "../common/words.ts";
import { api } from "./api.ts";
import { Desk } from "./desk.ts";
import { onKey } from "./keys.ts";
import { Ledger } from "./ledger.ts";
import { Page } from "./views/page.tsx";
import "../common/style.css";
import "./marking.css";

const SYNC_MS = 2000;

async function start(): Promise<void> {
  const language = document.documentElement.lang;
  const [catalogue, ledger] = await Promise.all([api.words(), Ledger.open()]);
  const desk = new Desk(ledger, wordsIn(catalogue, language), language);
  document.title = desk.words("desk.title", { title: desk.pile.title || "grader" });
  // A field that a key opens must be there before the next key comes.
  options.debounceRendering = queueMicrotask;
  render(<Page desk={desk} />, document.body);

  addEventListener("keydown", (event) => onKey(event, desk));
  // After a click, Enter still means "done", and not that button once more.
  addEventListener("click", ({ detail, target }) => {
    if (detail) (target as Element).closest("button")?.blur();
  });
  addEventListener("beforeunload", (event) => ledger.busy.value && event.preventDefault());
  addEventListener("focus", () => ledger.sync());
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, SYNC_MS));
    if (!document.hidden) await ledger.sync();
  }
}

start().catch((error) => render(<p class="broken" role="alert">{error.message}</p>, document.body));
