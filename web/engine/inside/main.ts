/** The Web Worker: the judge in one interpreter, and the pupil's code in another. */

import { type Outside, Python, type Runtime } from "../../worker/python.ts";
import type { Call, Outcome, Report, Start } from "../messages.ts";
import { Lives } from "./lives.ts";

/** Memory is never given back, so past this the page starts all anew. */
const MOST_MEMORY = 160 << 20;
const NEWLINE = 10, encoder = new TextEncoder(), decoder = new TextDecoder();
const PREPARE = `
import importlib
importlib.invalidate_caches()
from grader.site.browser.desk import Desk
desk = Desk()
`;

/** The judge's `Outside`: `grader/hosts/browser/host.py` is at the other end. */
class Judge implements Outside {
  #python!: Python;
  readonly #lives: Lives;
  #inbox: Uint8Array[] = [];
  #answer: unknown;
  #needs?: string;

  constructor(private readonly files: Start, report: (report: Report) => void) {
    this.#lives = new Lives(report, (module) => this.library(module));
  }

  async start(): Promise<Outcome> {
    const { script, wasm, snapshot, packs, judge } = this.files;
    const code = new Blob([await unpacked(script)], { type: "text/javascript" });
    const [create, compiled, memory, own, ...shared] = await Promise.all([
      import(URL.createObjectURL(code)).then((module) => module.default),
      unpacked(wasm).then((bytes) => WebAssembly.compile(bytes)),
      ...[snapshot, judge, ...packs].map(unpacked),
    ]);
    const runtime: Runtime = { create, wasm: compiled, packs: shared, snapshot: memory };
    await this.#lives.start(runtime);
    this.#python = await Python.start({ ...runtime, packs: [...shared, own] }, this);
    return this.#run(PREPARE);
  }

  async call({ request, suite, hangs }: Call): Promise<Outcome> {
    if (suite) this.#python.mount(await unpacked(suite));
    this.#lives.hangs = new Set(hangs);
    this.#lives.stream.reset();
    this.#inbox = [line(request)];
    return this.#run("desk.answer()");
  }

  send(data: Uint8Array): void {
    const end = data.indexOf(NEWLINE), message = JSON.parse(decoder.decode(data.subarray(0, end)));
    if (message.kind === "answer") this.#answer = message.answer;
    if (message.kind === "tell") this.#lives.tell({ ...message, frame: data.subarray(end + 1) });
    if (message.kind === "close") this.#lives.close(message.life);
    if (message.kind === "turn") {
      const { sent, ...turn } = this.#lives.turn(message.life);
      if (this.#needs) throw new Error(this.#needs);
      const lines = sent.reduce((count, part) => count + newlinesIn(part), 1);
      this.#inbox = [Uint8Array.of(NEWLINE), ...sent.reverse(), line({ ...turn, lines })];
    }
  }

  receive(): Uint8Array | null {
    return this.#inbox.pop() ?? null;
  }

  seconds(): number {
    return performance.now() / 1000;
  }

  /** Nothing can be fetched in the middle of a call, so it is ended and made again. */
  library(module: string): "unknown" {
    if (this.files.late.includes(module)) throw new Error(this.#needs = module);
    return "unknown";
  }

  #run(code: string): Outcome {
    this.#answer = null;
    const { state, detail } = this.#python.run(code);
    if (this.#needs) return { kind: "needs", module: this.#needs };
    if (state !== "idle") return { kind: "failed", detail: `${state}: ${detail}` };
    const isBloated = Math.max(this.#python.size, this.#lives.size) > MOST_MEMORY;
    return { kind: "done", answer: this.#answer, isBloated };
  }
}

function line(data: object): Uint8Array {
  return encoder.encode(`${JSON.stringify(data)}\n`);
}

function newlinesIn(data: Uint8Array): number {
  let count = 0;
  for (let at = -1; (at = data.indexOf(NEWLINE, at + 1)) >= 0;) count++;
  return count;
}

async function unpacked(file: Blob): Promise<Uint8Array<ArrayBuffer>> {
  const stream = file.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Fails at once where WebAssembly is switched off, or is too old to have exceptions. */
async function greeting(): Promise<Outcome> {
  const withTag = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 13, 3, 1, 0, 0];
  await WebAssembly.compile(Uint8Array.from(withTag));
  return { kind: "done", answer: null, isBloated: false };
}

self.onmessage = ({ ports: [port] }) => {
  const report = (message: Report) => port.postMessage(message);
  const settle = (outcome: Promise<Outcome>) =>
    outcome.then(report, (error) => report({ kind: "failed", detail: `${error}` }));
  let judge: Judge;
  port.onmessage = ({ data }: MessageEvent<Start | Call>) =>
    settle(data.kind === "start" ? (judge = new Judge(data, report)).start() : judge.call(data));
  settle(greeting());
};
