/**
 * All of the judge's workers in one interpreter, which is put back for each. It can neither wait
 * nor be paused, so a worker that had to give it up is brought back by telling it all again.
 */

import { Ending, type Outside, Python, type Runtime } from "../../worker/python.ts";
import type { Report } from "../messages.ts";
import { Stream, wait } from "./stream.ts";
import { Tape } from "./tape.ts";

/** A frame for a worker, as `grader/hosts/browser/host.py` describes it. */
export interface Told {
  life: number;
  isLive: boolean;
  isShallow: boolean;
  isMuted: boolean;
  /** Whether it builds on the frames before it. */
  goesOn: boolean;
  mark: number;
  /** The limit of one case. */
  seconds: number;
  frame: Uint8Array;
}

/** One worker, from its job to its end. */
class Life {
  readonly unread: Told[] = [];
  readonly sent: Uint8Array[] = [];
  /** Its job, and the frames since the last that began afresh. */
  history: Told[] = [];
  tape = new Tape();
  /** Whether it is between two scripts of a request. */
  hasMore = false;
  end?: { state: string; detail: string };
  seconds = 0;
  replies = 0;
  bytes = 0;
}

/** How much slower than the teacher's Python this one is taken to be. */
const SLOWDOWN = 2.5, MARGIN_SECONDS = 1.5;
const EXACT_REPLIES = 6, SOME_REPLY = "some reply", TELL_EVERY_MS = 200;
const MOST_BYTES = 64 << 20, NOTE = "~", MORE = "~more\n", LIVE = "~live";
const PREPARE = `
import importlib, sys
importlib.invalidate_caches()
from grader.hosts.browser.inside import PageTurns
sys.turns = PageTurns(sys.turns.home)
`;

export class Lives implements Outside {
  /** The marks at which an earlier try had to be ended from outside. */
  hangs = new Set<string>();
  readonly stream: Stream;
  #python!: Python;
  readonly #lives = new Map<number, Life>();
  #owner?: Life;
  #replay: Told[] = [];
  #isReplaying = false;
  #current?: Told;
  #passed?: { mark: string; at: number };
  /** The seconds that have been run, and when the present stretch of them began. */
  #spent = 0;
  #since: number | null = null;
  readonly #decoder = new TextDecoder();

  constructor(
    private readonly report: (report: Report) => void,
    readonly library: Outside["library"],
  ) {
    this.stream = new Stream(report);
  }

  async start(runtime: Runtime): Promise<void> {
    this.#python = await Python.start(runtime, this);
    const { state, detail } = this.#python.run(PREPARE);
    if (state !== "idle") throw new Error(detail);
    this.#python.keep();
  }

  get size(): number {
    return this.#python.size;
  }

  tell(told: Told): void {
    if (!this.#lives.has(told.life)) this.#lives.set(told.life, new Life());
    this.#lives.get(told.life)!.unread.push(told);
  }

  /** Lets a worker run until it has something to say, or nothing left to do. */
  turn(number: number): { state: string; detail: string; seconds: number; sent: Uint8Array[] } {
    const life = this.#lives.get(number)!;
    if (!life.sent.length && !life.end && (life.hasMore || life.unread.length)) {
      if (this.#owner !== life) this.#handTo(life);
      do this.#run(life); while (this.#isReplaying && !life.end);
      this.#rest();
    }
    life.bytes = 0;
    return {
      state: "idle",
      detail: "",
      ...life.end,
      seconds: life.seconds,
      sent: life.sent.splice(0),
    };
  }

  close(number: number): void {
    if (this.#owner === this.#lives.get(number)) this.#owner = undefined;
    this.#lives.delete(number);
  }

  receive(): Uint8Array | null {
    const life = this.#owner!, told = this.#replay.shift();
    this.#isReplaying = Boolean(told);
    this.#current = told ?? life.unread.shift();
    if (!this.#current) return null;
    if (!told) {
      if (!this.#current.goesOn) [life.history, life.tape] = [life.history.slice(0, 1), new Tape()];
      life.history.push(this.#current);
      life.replies = 0;
    } else if (!told.goesOn) life.tape.rewind();
    this.#pass(life);
    return this.#current.frame;
  }

  send(data: Uint8Array): void {
    const life = this.#owner!, told = this.#current!;
    const note = data[0] === NOTE.charCodeAt(0) ? this.#decoder.decode(data) : "";
    if (note === MORE) life.hasMore = true;
    else if (told.isLive && note.startsWith(LIVE)) {
      if (!this.#isReplaying && !told.isMuted) this.#show(life, note.slice(LIVE.length));
    } else {
      if (!this.#isReplaying) {
        if ((life.bytes += data.length + 100) > MOST_BYTES) throw new Ending("ended");
        life.sent.push(data);
        life.replies += Number(!note);
      }
      this.#pass(life);
    }
  }

  seconds(): number {
    const running = this.#since === null ? 0 : performance.now() - this.#since;
    return this.#spent + running / 1000 / SLOWDOWN;
  }

  reading(source: "clock" | "chance", bytes: Uint8Array): void {
    const life = this.#owner;
    if (life && this.#current !== life.history[0]) life.tape.pass(source, bytes);
  }

  #handTo(life: Life): void {
    for (const other = this.#owner; other?.hasMore && !other.end;) this.#run(other);
    if (!this.#python.renew()) throw new Error("the interpreter cannot be put back");
    this.#owner = life;
    this.#replay = life.history.slice(0, life.unread[0].goesOn ? undefined : 1);
  }

  #run(life: Life): void {
    const before = this.#spent, { isLive, isShallow } = life.history[0] ?? life.unread[0];
    if (life.hasMore) this.#pass(life);
    life.hasMore = false;
    this.#since = performance.now();
    const ending = this.#python.run(`__import__("sys").turns.take(${+isLive}, ${+isShallow})`);
    [this.#spent, this.#since] = [this.seconds(), null];
    if (!this.#isReplaying) life.seconds += this.#spent - before;
    this.stream.flush();
    if (ending.state !== "idle") this.#owner = undefined;
    if (ending.state !== "idle" && ending.state !== "starved") life.end ??= ending;
  }

  /**
   * The page ends a worker that takes too long from here, and the next try stops right here.
   * Telling it of each reply would take longer than the replies do, so the later ones of a request
   * share a mark. Where it hangs at that one, the next try tells of all.
   */
  #pass(life: Life): void {
    const told = this.#current!, exact = this.#isReplaying ? "" : `${told.mark}:${life.replies}`;
    if (this.hangs.has(exact)) {
      life.end = { state: "hung", detail: "" };
      throw new Ending("ended");
    }
    const isExact = life.replies < EXACT_REPLIES || this.hangs.has(SOME_REPLY);
    const mark = isExact ? exact : SOME_REPLY, now = performance.now();
    if (mark === this.#passed?.mark && now - this.#passed.at < TELL_EVERY_MS) return;
    this.#passed = { mark, at: now };
    this.report({ kind: "running", mark, seconds: told.seconds * SLOWDOWN + MARGIN_SECONDS });
  }

  #rest(): void {
    this.#passed = undefined;
    this.report({ kind: "running", mark: "", seconds: null });
  }

  #show(life: Life, event: string): void {
    const seconds = this.stream.add(event);
    if (!seconds) return;
    this.#rest();
    this.#spent = this.seconds();
    wait(seconds);
    this.#since = performance.now();
    this.#pass(life);
  }
}
