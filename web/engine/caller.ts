/** Makes calls to the judge one after another, in as many sandboxes as that takes. */

import { EngineError, type State } from "./contract.ts";
import type { Asset, Course, Exercise } from "./course.ts";
import type { Downloads } from "./downloads.ts";
import type { Live } from "./messages.ts";
import { Sandbox } from "./sandbox.ts";

export interface Request {
  exercise: Exercise;
  body: object;
  signal: AbortSignal;
  /** Only for a run that the pupil watches. It is asked for anew on each try. */
  watch?(): (events: Live[]) => void;
}

/** A sandbox that has started, with the exercises that it has been given. */
type Started = { sandbox: Sandbox; suites: Set<string> };

const MOST_HANGS = 12;

export class Caller {
  readonly #files = new Map<string, Promise<Blob>>();
  readonly #libraries = new Set<string>();
  #started?: Promise<Started>;
  #queue: Promise<unknown> = Promise.resolve();
  #hasBeenReady = false;

  constructor(
    private readonly course: Course,
    private readonly downloads: Downloads,
    private readonly onState: (state: State) => void,
  ) {}

  /** Rejects with an EngineError, as `call` does. */
  ready(): Promise<Started> {
    return this.#started ??= this.#start().catch((error) => {
      this.#started = undefined;
      this.#libraries.clear(); // One that cannot be had must not hold up the other exercises.
      const fault = error instanceof EngineError ? error : new EngineError("engine.failed", error);
      this.onState({ kind: "failed", reason: fault.reason });
      throw fault;
    });
  }

  call<Answer>(request: Request): Promise<Answer> {
    const answer = this.#queue.then(() => this.#try(request));
    this.#queue = answer.catch(() => {});
    return unlessStopped(answer as Promise<Answer>, request.signal);
  }

  async #try({ exercise, body, signal, watch }: Request): Promise<unknown> {
    for (const hangs: string[] = []; hangs.length <= MOST_HANGS;) {
      const [{ sandbox, suites }, pack] = await Promise.all([
        this.ready(),
        this.#file(exercise.suite),
      ]);
      signal.throwIfAborted();
      const suite = suites.has(exercise.name) ? undefined : pack, close = () => sandbox.close();
      suites.add(exercise.name);
      signal.addEventListener("abort", close);
      const end = await sandbox.call({ kind: "call", request: body, suite, hangs }, watch?.());
      signal.removeEventListener("abort", close);
      if (end.kind === "needs") this.#libraries.add(end.module);
      if (sandbox.isClosed) {
        this.#started = undefined;
        this.ready().catch(() => {});
      }
      if (end.kind === "done") return end.answer;
      if (end.kind === "failed") throw new EngineError("engine.failed", end.detail);
      if (end.kind === "hung" && (watch || !end.mark)) break;
      if (end.kind === "hung") hangs.push(end.mark);
    }
    throw new EngineError("engine.too-long");
  }

  async #start(): Promise<Started> {
    if (typeof DecompressionStream === "undefined") throw new EngineError("engine.unsupported");
    const { engine, script, wasm, snapshot, packs, judge, libraries } = this.course.runtime;
    const sandbox = new Sandbox(await (await this.#file(engine)).text());
    try {
      const greeting = await sandbox.greeting;
      if (greeting.kind !== "done") {
        throw new EngineError("engine.unsupported", JSON.stringify(greeting));
      }
      const wanted = [...this.#libraries].flatMap((module) => libraries[module]);
      const shared = new Map([...packs, ...wanted].map((asset) => [asset.url, asset]));
      const late = Object.keys(libraries).filter((module) =>
        !libraries[module].every(({ url }) => shared.has(url))
      );
      const files = await this.#all([script, wasm, snapshot, judge, ...shared.values()]);
      if (!this.#hasBeenReady) this.onState({ kind: "starting" });
      const named = { script: files[0], wasm: files[1], snapshot: files[2], judge: files[3] };
      const end = await sandbox.start({ kind: "start", ...named, packs: files.slice(4), late });
      if (end.kind !== "done") throw new EngineError("engine.not-started", JSON.stringify(end));
    } catch (error) {
      sandbox.close();
      throw error;
    }
    this.#hasBeenReady = true;
    this.onState({ kind: "ready" });
    return { sandbox, suites: new Set() };
  }

  #all(assets: Asset[]): Promise<Blob[]> {
    const total = assets.reduce(
      (sum, { url, bytes }) => this.#files.has(url) ? sum : sum + bytes,
      0,
    );
    let loaded = 0;
    const onBytes = (count: number) => {
      const before = loaded;
      loaded += count;
      if (Math.floor(200 * before / total) === Math.floor(200 * loaded / total)) return;
      this.onState({ kind: "loading", loaded, total });
    };
    if (total) this.onState({ kind: "loading", loaded, total });
    const files = assets.map((asset) => this.#file(asset, onBytes));
    // A failure is told last, so that no progress comes after it.
    return Promise.allSettled(files).then(() => Promise.all(files));
  }

  #file(asset: Asset, onBytes?: (count: number) => void): Promise<Blob> {
    const file = this.#files.get(asset.url) ?? this.downloads.get(asset, onBytes);
    this.#files.set(asset.url, file);
    file.catch(() => this.#files.delete(asset.url));
    return file;
  }
}

export function unlessStopped<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = () => reject(new EngineError("engine.stopped"));
    if (signal.aborted) stop();
    signal.addEventListener("abort", stop);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", stop));
  });
}
