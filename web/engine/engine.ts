/** The engine that a page uses. `grader/site/browser/desk.py` answers its calls. */

import type { Block, Result } from "../common/result.ts";
import { wordsIn } from "../common/words.ts";
import { Caller, type Request, unlessStopped } from "./caller.ts";
import {
  type Ending,
  type Engine,
  EngineError,
  type Place,
  type State,
  type Terminal,
  type Work,
} from "./contract.ts";
import type { Course } from "./course.ts";
import { Downloads } from "./downloads.ts";
import type { Live } from "./messages.ts";
import { keepSite } from "./offline.ts";
import { type Rows, traceOf } from "./steps.ts";

/** A run of the program, or with a `source` a line at the prompt. */
type Entry = { source: string | null; typed: (string | null)[] };

/** Entries that build on each other. With these, the judge can always do it all again. */
type Sitting = { id: number; work: Work; entries: Entry[] };

type Answer = { asks: Block[] } | { ending: Ending; isOver: boolean };

/** A long computation inside Python itself tells no line, and an old one would mislead. */
const FRESH_MS = 1000;

export function createEngine(course: Course, onState: (state: State) => void): Engine {
  const downloads = new Downloads(), caller = new Caller(course, downloads, onState);
  let stopping = new AbortController(), watching = new AbortController();
  let prompt: Sitting | undefined, last: Sitting | undefined, keeping: Promise<void> | undefined;
  let noteCheck = () => {};
  const hasChecked = new Promise<void>((resolve) => noteCheck = resolve);

  function call<T>(kind: string, work: Work, more = {}, how: Partial<Request> = {}): Promise<T> {
    const { exercise, files, language } = work;
    const others = kind === "check" || kind === "explain" ? course.exercises : [];
    const targets = others.map(({ name, targets }) => [name, targets]);
    const body = { kind, exercise: exercise.name, files, language, targets, ...more };
    return caller.call({ exercise, body, signal: stopping.signal, ...how });
  }

  async function watch(sitting: Sitting, entry: Entry, terminal: Terminal): Promise<Ending> {
    watching.abort();
    const { signal } = watching = new AbortController(), { id, work } = sitting;
    const entries = [...sitting.entries, entry], screen = new Screen(terminal);
    last = { id, work, entries };
    try {
      for (;;) {
        const how = { signal, watch: screen.nextTurn() };
        const answer = await call<Answer>("run", work, { id, entries }, how);
        if ("ending" in answer) {
          sitting.entries = answer.isOver ? sitting.entries : entries;
          return answer.ending;
        }
        if (answer.asks.length) terminal.draw?.(answer.asks);
        screen.forgetPlace();
        entry.typed.push(await unlessStopped(terminal.ask(), signal));
      }
    } catch (error) {
      const reason = error instanceof EngineError ? error.reason : "";
      const nothing = { place: screen.place, blocks: [], value: null, written: [] };
      if (reason === "engine.stopped") return { ...nothing, status: "stopped" };
      if (reason !== "engine.too-long") throw error;
      const text = wordsIn(course.words, work.language)(reason);
      return { ...nothing, status: "failed", blocks: [{ kind: "paragraph", text }] };
    }
  }

  return {
    async load() {
      if (!await caller.ready().catch(() => null)) return;
      // Without a network or room, the site only stays as it was kept before.
      keeping ??= keepSite(course, downloads, hasChecked).catch(console.warn);
    },
    check: (work) => call<Result>("check", work).finally(noteCheck),
    run: (work, terminal) => watch(sittingFor(work), { source: null, typed: [] }, terminal),
    evaluate(work, source, terminal) {
      const text = ({ exercise, files }: Work) => JSON.stringify([exercise.name, files]);
      if (!prompt || text(prompt.work) !== text(work)) prompt = sittingFor(work);
      prompt.work = work;
      return watch(prompt, { source, typed: [] }, terminal);
    },
    stop() {
      watching.abort();
      stopping.abort();
      stopping = new AbortController();
    },
    problems: (work) => call("problems", work),
    traceCheck: (work, check) => call<Rows>("trace-check", work, { check }).then(traceOf),
    async traceRun() {
      if (!last) return traceOf({ case: "", traces: [], isCut: false, drawing: null });
      return traceOf(await call("trace-run", last.work, { id: last.id, entries: last.entries }));
    },
    explain: (work) => call("explain", work),
  };
}

/** Its `id` also seeds the program's chance. */
function sittingFor(work: Work): Sitting {
  return { id: crypto.getRandomValues(new Uint32Array(1))[0], work, entries: [] };
}

/** Shows a run's output, and keeps track of where it is. */
class Screen {
  #place: Place | null = null;
  #until = 0;

  constructor(private readonly terminal: Terminal) {}

  get place(): Place | null {
    return performance.now() < this.#until ? this.#place : null;
  }

  forgetPlace(): void {
    this.#place = null;
  }

  /** A turn that is tried again, after a library has come, does not show its output twice. */
  nextTurn(): () => (events: Live[]) => void {
    let shown = 0;
    return () => {
      let skipped = shown;
      return (events) => {
        for (const event of events) {
          if ("line" in event) {
            this.#place = { file: event.file, line: event.line };
            this.#until = performance.now() + FRESH_MS + 1000 * event.sleep;
            continue;
          }
          const text = event.text.slice(skipped);
          skipped = Math.max(skipped - event.text.length, 0);
          shown += text.length;
          if (text) this.terminal.write(text, event.stream);
        }
      };
    };
  }
}
