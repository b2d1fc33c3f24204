/**
 * The page's hold on the Web Worker that runs Python. That lives in a frame with no origin, whose
 * policy it inherits: it has neither the page's storage nor a network.
 */

import type { Call, Live, Outcome, Report, Start } from "./messages.ts";

export type End = Outcome | { kind: "hung"; mark: string } | { kind: "closed" };

const LOOK_EVERY = 0.25, LONGEST_LOOK = 1, GREETING_SECONDS = 20, START_SECONDS = 180;

export class Sandbox {
  readonly #frame = document.createElement("iframe");
  readonly #port: MessagePort;
  readonly #timer = setInterval(() => this.#look(), LOOK_EVERY * 1000);
  #looked = performance.now();
  #awaited?: { end(how: End): void; watch?(events: Live[]): void };
  #patience: { mark: string; seconds: number | null } = { mark: "", seconds: null };
  #isClosed = false;
  /** It is `done` once the worker runs and has WebAssembly. */
  readonly greeting: Promise<End>;

  constructor(script: string) {
    const channel = new MessageChannel(), frame = this.#frame;
    this.#port = channel.port1;
    this.#port.onmessage = ({ data }) => this.#hear(data);
    this.greeting = this.#await(GREETING_SECONDS);
    addEventListener("message", this.#hearFrame);
    frame.hidden = true;
    frame.setAttribute("sandbox", "allow-scripts");
    frame.srcdoc = document.querySelector<HTMLMetaElement>("meta[name=grader-frame]")!.content;
    frame.onload = () => frame.contentWindow!.postMessage(script, "*", [channel.port2]);
    document.documentElement.append(frame);
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  start(message: Start): Promise<End> {
    this.#port.postMessage(message);
    return this.#await(START_SECONDS);
  }

  call(message: Call, watch?: (events: Live[]) => void): Promise<End> {
    this.#port.postMessage(message);
    return this.#await(null, watch);
  }

  /** A worker ends with its frame, whatever it is doing. */
  close(): void {
    this.#isClosed = true;
    clearInterval(this.#timer);
    removeEventListener("message", this.#hearFrame);
    this.#port.close();
    this.#frame.remove();
    this.#end({ kind: "closed" });
  }

  #await(seconds: number | null, watch?: (events: Live[]) => void): Promise<End> {
    if (this.#isClosed) return Promise.resolve({ kind: "closed" });
    this.#patience = { mark: "", seconds };
    return new Promise((end) => this.#awaited = { end, watch });
  }

  #hear(report: Report): void {
    if (report.kind === "running") this.#patience = report;
    else if (report.kind === "live") this.#awaited?.watch?.(report.events);
    else this.#end(report);
  }

  /** The frame speaks only when its worker cannot start, or has crashed. */
  readonly #hearFrame = ({ source, data }: MessageEvent) => {
    if (source === this.#frame.contentWindow) this.#end({ kind: "failed", detail: `${data}` });
  };

  #look(): void {
    const before = this.#looked, patience = this.#patience;
    this.#looked = performance.now();
    if (patience.seconds === null) return;
    // A laptop that slept has not been kept waiting.
    patience.seconds -= Math.min((this.#looked - before) / 1000, LONGEST_LOOK);
    if (patience.seconds < 0) this.#end({ kind: "hung", mark: patience.mark });
  }

  #end(how: End): void {
    const awaited = this.#awaited;
    this.#awaited = undefined;
    this.#patience.seconds = null;
    awaited?.end(how);
    if (!this.#isClosed && (how.kind !== "done" || how.isBloated)) this.close();
  }
}
