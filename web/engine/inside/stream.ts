/** Passes on what a program does while the pupil watches, no faster than a page can take it. */

import type { Live, Report } from "../messages.ts";

const BATCH_MS = 40, MOST_UNBATCHED = 20, MOST_TEXT = 4 << 20;

export class Stream {
  #events: Live[] = [];
  #began = 0;
  #sent = 0;
  #text = 0;

  constructor(private readonly report: (report: Report) => void) {}

  /** The event is the program's own word. Gives the seconds that it wants to sleep. */
  add(json: string): number {
    const event = parsed(json), sleep = Math.max(Number(event.sleep) || 0, 0);
    if (typeof event.text === "string" && (this.#text += event.text.length) < MOST_TEXT) {
      const stream = event.stream === "error" ? "error" : "output", last = this.#events.at(-1);
      if (last && "text" in last && last.stream === stream) last.text += event.text;
      else this.#events.push({ stream, text: event.text });
    } else if (typeof event.file === "string" && typeof event.line === "number") {
      this.#events.push({ file: event.file.slice(0, 1000), line: event.line, sleep });
    }
    if (performance.now() - this.#began > BATCH_MS) {
      [this.#began, this.#sent] = [performance.now(), 0];
    }
    // The first few go at once: a long computation may follow, in which nothing can be sent.
    if (this.#sent++ < MOST_UNBATCHED || sleep) this.flush();
    return sleep;
  }

  flush(): void {
    if (this.#events.length) this.report({ kind: "live", events: this.#events.splice(0) });
  }

  /** For the next call. */
  reset(): void {
    this.#text = 0;
  }
}

function parsed(json: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(json));
  } catch {
    return {};
  }
}

/** A worker cannot wait for a message, but it can wait on memory that nobody else has. */
export function wait(seconds: number): void {
  const end = performance.now() + seconds * 1000;
  try {
    const { buffer } = new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true });
    Atomics.wait(new Int32Array(buffer), 0, 0, seconds * 1000);
  } catch { // Where that is not allowed either, it has to keep looking.
    while (performance.now() < end);
  }
}
