/**
 * One Python in WebAssembly. It has its memory, files in memory and a channel to `Outside`, and
 * nothing else: Pyodide's bridge to JavaScript is never set up. The other end is
 * `grader/hosts/wasm/inside/channel.py`.
 */

import type { Create, Emscripten, Import } from "./emscripten.ts";
import { type Device, Files } from "./files.ts";
import { seal } from "./imports.ts";

export interface Runtime {
  create: Create;
  wasm: WebAssembly.Module;
  /** The standard library, and the worker's part of the grader. */
  packs: Uint8Array[];
  /** The memory of a Python that has started with these packs. Without it, one is started. */
  snapshot?: Uint8Array;
}

export interface Outside {
  send(data: Uint8Array): void;
  /** It may wait. With null, the run ends as `starved`. */
  receive(): Uint8Array | null;
  /** The clock that limits go by. */
  seconds(): number;
  /** For a module that was not found: its packs, or whether only WebAssembly lacks it. */
  library(module: string): Uint8Array[] | "lacking" | "unknown";
  /** Each reading of the clock or of chance, in memory. A replay puts the earlier one there. */
  reading?(source: "clock" | "chance", bytes: Uint8Array): void;
}

/** After any state but `idle`, the interpreter must be renewed. */
export class Ending {
  constructor(
    readonly state: "idle" | "starved" | "ended" | "lacks" | "failed",
    /** What it lacks, or the fault of ours on which it failed. */
    readonly detail = "",
  ) {}
}

const STANDARD_LIBRARY = "/lib/python314.zip";
const VARIABLES = { PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYTHONHOME: "/", LANG: "C.UTF-8" };
const SIGPROF = 27, CPU_CLOCKS = [2, 3], RTLD_NOW = 2, PAGE = 1 << 16;
/** Where these lie in what `dlopen` hands over. */
const HANDLE = { size: 32, path: 36 };
const LOOK_MILLISECONDS = 10;
/** Seconds until a tick comes unasked, for a handler that had no room on the stack. */
const SPARE_TICK = 0.3;

export class Python {
  #module!: Emscripten;
  #files!: Files;
  #grow!: Import;
  #isSealed = false;
  #image?: { memory: Uint8Array; stack: number };
  /** The snapshot, for as long as the memory equals it. */
  #untouched?: Uint8Array;
  #compiled: string[] = [];
  #hasLinked = false;
  #life = this.#newLife(0);

  private constructor(private readonly outside: Outside) {}

  static async start(runtime: Runtime, outside: Outside): Promise<Python> {
    const python = new Python(outside);
    await python.#boot(runtime);
    return python;
  }

  mount(pack: Uint8Array): void {
    this.#compiled.push(...this.#files.mount(pack).filter((path) => path.endsWith(".so")));
  }

  /** `outside` may throw an `Ending` to end it. */
  run(code: string): Ending {
    const module = this.#module, top = module.stackSave();
    this.#untouched = undefined;
    try {
      const failed = module._PyRun_SimpleString(module.stringToUTF8OnStack(code));
      return failed ? new Ending("failed", this.#life.errors) : new Ending("idle");
    } catch (error) {
      if (error instanceof Ending) return error;
      // A browser's or Deno's stack is smaller than a process's. Firefox has its own error for it.
      if (error instanceof RangeError || (error as Error).name === "InternalError") {
        return new Ending("lacks", "recursion");
      }
      return new Ending(error instanceof WebAssembly.RuntimeError ? "ended" : "failed", `${error}`);
    } finally {
      module.stackRestore(top);
    }
  }

  /** A copy of all memory that is in use. */
  snapshot(): Uint8Array {
    return this.#module.HEAPU8.slice(0, this.#module._sbrk(0));
  }

  /** Makes this the state that `renew` puts back, with the compiled code of all packs so far. */
  keep(): void {
    const module = this.#module, stack = module.stackSave();
    for (const path of this.#compiled.splice(0)) {
      this.#untouched = undefined;
      module._dlopen(module.stringToUTF8OnStack(path), RTLD_NOW);
      module.stackRestore(stack);
    }
    this.#image = { memory: this.#untouched ?? this.snapshot(), stack };
    this.#hasLinked = false;
    this.#life = this.#newLife(this.outside.seconds());
  }

  /** Leaves nothing of what ran since `keep`. It cannot if that linked compiled code. */
  renew(): boolean {
    if (!this.#image || this.#hasLinked) return false;
    const { memory, stack } = this.#image;
    this.#module.HEAPU8.set(memory);
    this.#module.HEAPU8.fill(0, memory.length);
    this.#module.stackRestore(stack);
    this.#files.renew();
    this.#life = this.#newLife(this.outside.seconds());
    return true;
  }

  /** The bytes that it takes up. That never gets less, so a large one is better started anew. */
  get size(): number {
    return this.#module.HEAPU8.length;
  }

  #newLife(born: number) {
    const unread: Uint8Array = new Uint8Array();
    return { born, unread, errors: "", mostMemory: 2 ** 31, nextTick: Infinity, looked: 0 };
  }

  async #boot({ create, wasm, packs, snapshot }: Runtime): Promise<void> {
    await create({
      API: { config: {}, runtimeEnv: {}, lockFilePromise: new Promise(() => {}) },
      arguments: ["-S", "-P"],
      thisProgram: "/bin/python",
      noInitialRun: Boolean(snapshot),
      instantiateWasm: (
        imports: { env: Record<string, Import> },
        use: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
      ) => {
        this.#seal(imports.env);
        WebAssembly.instantiate(wasm, imports).then((instance) => use(instance, wasm));
      },
      preRun: [(module: Emscripten) => {
        this.#module = module;
        Object.assign(module.ENV, VARIABLES);
        this.#files = new Files(module.FS, this.#devices());
        for (const pack of packs) this.mount(pack);
      }],
    });
    if (snapshot) {
      if (snapshot.length > this.size) this.#grow(snapshot.length + 16 * PAGE);
      this.#module.HEAPU8.set(this.#untouched = snapshot);
    }
    this.#files.renew();
    this.#files.lock(STANDARD_LIBRARY);
    this.#isSealed = true;
  }

  #seal(imports: Record<string, Import>): void {
    const { clock_time_get: readClock, _dlopen_js: link } = imports;
    const memory = () => new DataView(this.#module.HEAPU8.buffer);
    const end = () => {
      throw new Ending("ended");
    };
    this.#grow = imports.emscripten_resize_heap;
    // `loadPyodide` would bring these two.
    imports.Jsv_GetError_import = () => null;
    imports.JsvError_Check = () => 0;
    seal(imports, {
      exit: end,
      proc_exit: end,
      _abort_js: end,
      __call_sighandler: end,
      _emscripten_runtime_keepalive_clear: end,
      emscripten_resize_heap: (size) => size >>> 0 <= this.#life.mostMemory && this.#grow(size),
      random_get: (at, length) => {
        const room = this.#module.HEAPU8.subarray(at, at + length);
        for (at = 0; at < length; at += PAGE) {
          crypto.getRandomValues(room.subarray(at, at + PAGE) as Uint8Array<ArrayBuffer>);
        }
        this.outside.reading?.("chance", room);
        return 0;
      },
      clock_time_get: (clock, precision, at) => {
        if (!CPU_CLOCKS.includes(clock)) {
          const status = readClock(clock, precision, at);
          this.outside.reading?.("clock", this.#module.HEAPU8.subarray(at, at + 8));
          return status;
        }
        const seconds = this.outside.seconds() - this.#life.born;
        memory().setBigInt64(at, BigInt(Math.round(seconds * 1e9)), true);
        return 0;
      },
      _Py_CheckEmscriptenSignals_Helper: () => {
        // This is called very often, and the clock of `outside` is slow to read.
        const life = this.#life, now = Date.now();
        if (Math.abs(now - life.looked) < LOOK_MILLISECONDS) return 0;
        life.looked = now;
        const seconds = this.outside.seconds();
        if (seconds < life.nextTick) return 0;
        life.nextTick = seconds + SPARE_TICK;
        return SIGPROF;
      },
      _dlopen_js: (handle) => {
        const path = this.#module.UTF8ToString(handle + HANDLE.path);
        if (!path.startsWith("/lib/") || path.includes("..")) throw new Ending("lacks", "ctypes");
        // So that the library's own file is read, and not bytes that the handle points to.
        memory().setUint32(handle + HANDLE.size, 0);
        this.#hasLinked = true;
        return link(handle);
      },
    }, (name, call) => {
      if (this.#isSealed) throw new Ending("lacks", name.startsWith("ffi_") ? "ctypes" : name);
      return call();
    });
  }

  /** The three standard streams, the channel, and the way to ask for something. */
  #devices(): Device[] {
    const text = (data: Uint8Array) => new TextDecoder().decode(data);
    const nowhere: Device = { read: () => 0, write: (data) => data.length };
    const errors = (data: Uint8Array) => {
      this.#life.errors = (this.#life.errors + text(data.subarray(-2000))).slice(-2000);
      return data.length;
    };
    const read = (room: Uint8Array) => {
      const data = this.#life.unread.length ? this.#life.unread : this.outside.receive();
      if (!data) throw new Ending("starved");
      room.set(data.subarray(0, room.length));
      this.#life.unread = data.subarray(room.length);
      return Math.min(data.length, room.length);
    };
    const write = (data: Uint8Array) => {
      this.outside.send(data.slice());
      return data.length;
    };
    const ask = (data: Uint8Array) => this.#answer(...text(data.subarray(0, 200)).split(" ", 2));
    const questions = { ...nowhere, write: ask };
    return [nowhere, nowhere, { ...nowhere, write: errors }, { read, write }, questions];
  }

  #answer(question?: string, subject = ""): number {
    const life = this.#life;
    switch (question) {
      case "limit":
        life.mostMemory = Math.min(life.mostMemory, Number(subject) || 0);
        return 0;
      case "peak":
        return this.#module._sbrk(0) >>> 10;
      case "tick":
        life.nextTick = this.outside.seconds() + Number(subject);
        this.#module.HEAP8[this.#module._Py_EMSCRIPTEN_SIGNAL_HANDLING] = 1;
        return 0;
      case "library": {
        const found = this.outside.library(subject);
        if (typeof found === "string") return found === "lacking" ? 1 : 0;
        for (const pack of found) this.mount(pack);
        return 2;
      }
      default:
        throw new Ending("lacks", subject);
    }
  }
}
