// What the console shows, and the line that a program waits for.

import { signal } from "@preact/signals";
import type { Block } from "../../common/result.ts";
import type { Terminal } from "../../engine/contract.ts";

type Stream = "output" | "error" | "typed" | "command" | "note";
export type Entry = { stream: Stream; text: string } | { stream: "blocks"; blocks: Block[] };

const MOST_CHARACTERS = 30_000, MOST_ENTRIES = 1000;
/** A terminal's codes for colours and the cursor. */
// deno-lint-ignore no-control-regex
const CODES = /\x1b\[[\d;?]*[A-Za-z]/g;

export class Screen implements Terminal {
  readonly entries = signal<Entry[]>([]);
  /** Whether the start of the output has made room. */
  readonly isCut = signal(false);
  readonly question = signal<((line: string | null) => void) | null>(null);
  /** The last that a program has drawn. */
  readonly drawing = signal<Block[]>([]);
  #entries: Entry[] = [];
  #typedAhead: (string | null)[] = [];
  #frame = 0;

  constructor(private onDraw: () => void) {}

  get isEmpty(): boolean {
    return !this.#entries.length;
  }

  write(text: string, stream: Stream): void {
    const last = this.#entries.at(-1);
    const plain = text.replace(CODES, "");
    if (last?.stream === stream) this.#entries.splice(-1, 1, { stream, text: last.text + plain });
    else this.#entries.push({ stream, text: plain });
    this.#trim();
    // However much is printed, the page is drawn once a frame.
    this.#frame ||= requestAnimationFrame(() => this.#show());
  }

  draw(blocks: Block[]): void {
    this.drawing.value = blocks;
    if (blocks.length) this.onDraw();
  }

  ask(): Promise<string | null> {
    return new Promise((resolve) => {
      this.question.value = resolve;
      this.#show();
      this.type([]);
    });
  }

  /** Lines that come before their question wait for it. Null ends the input. */
  type(lines: (string | null)[]): void {
    this.#typedAhead.push(...lines);
    const resolve = this.question.value;
    if (!resolve || !this.#typedAhead.length) return;
    const line = this.#typedAhead.shift() ?? null;
    this.question.value = null;
    this.write(`${line ?? ""}\n`, "typed");
    resolve(line);
  }

  /** On a line of its own. */
  say(text: string, stream: Stream = "note"): void {
    const last = this.#entries.at(-1);
    const isMidLine = last && last.stream !== "blocks" && !last.text.endsWith("\n");
    this.write(`${isMidLine ? "\n" : ""}${text}\n`, stream);
  }

  /** Once a program has ended, with what there is to say of that. */
  end(blocks: Block[]): void {
    const { drawn, said } = Object.groupBy(
      blocks,
      ({ kind }) => kind === "drawings" ? "drawn" : "said",
    );
    if (said) this.#entries.push({ stream: "blocks", blocks: said });
    if (drawn) this.draw(drawn);
    this.question.value = null;
    this.#typedAhead = [];
    this.#show();
  }

  clear(): void {
    this.#entries = [];
    this.isCut.value = false;
    this.drawing.value = [];
    this.end([]);
  }

  #show(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.entries.value = [...this.#entries];
  }

  #trim(): void {
    const size = (entry: Entry) => entry.stream === "blocks" ? 0 : entry.text.length;
    let over = this.#entries.reduce((sum, entry) => sum + size(entry), -MOST_CHARACTERS);
    while (over > 0 || this.#entries.length > MOST_ENTRIES) {
      const first = this.#entries.shift()!;
      if (first.stream !== "blocks" && over > 0 && size(first) > over) {
        this.#entries.unshift({ ...first, text: first.text.slice(over) });
      }
      over -= size(first);
      this.isCut.value = true;
    }
  }
}
