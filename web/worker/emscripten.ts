/** The parts of Pyodide's Emscripten module that are used. They hold for the pinned version. */

export interface Node {
  mount: { mountpoint: string };
  mode: number;
  usedBytes?: number;
  contents?: Uint8Array | Record<string, Node>;
  node_ops: Record<string, (node: Node, ...rest: never[]) => unknown>;
  stream_ops: Record<string, (stream: Stream, ...rest: never[]) => unknown>;
}

export interface Stream {
  fd: number;
  node: Node;
}

/** Gives how many bytes it has taken or given. */
type Transfer = (stream: Stream, memory: Int8Array, at: number, length: number) => number;

export interface FileSystem {
  ErrnoError: new (code: number) => Error;
  filesystems: { MEMFS: unknown };
  MAX_OPEN_FDS: number;
  streams: (Stream | null)[];
  makedev(major: number, minor: number): number;
  registerDevice(device: number, operations: { read: Transfer; write: Transfer }): void;
  mkdev(path: string, device: number): void;
  mkdirTree(path: string): void;
  writeFile(path: string, content: Uint8Array, options: { canOwn: boolean }): void;
  lookupPath(path: string, options?: { follow: boolean }): { node: Node };
  mount(kind: unknown, options: object, path: string): void;
  unmount(path: string): void;
  open(path: string, flags: string): Stream;
  chdir(path: string): void;
}

export interface Emscripten {
  FS: FileSystem;
  ENV: Record<string, string>;
  HEAPU8: Uint8Array;
  HEAP8: Int8Array;
  _Py_EMSCRIPTEN_SIGNAL_HANDLING: number;
  _PyRun_SimpleString(code: number): number;
  _dlopen(path: number, flags: number): number;
  _sbrk(more: number): number;
  stackSave(): number;
  stackRestore(top: number): void;
  stringToUTF8OnStack(text: string): number;
  UTF8ToString(address: number): string;
}

/** The default export of `pyodide.asm.mjs`. */
export type Create = (settings: object) => Promise<Emscripten>;

export type Import = ((...values: number[]) => unknown) & { sig?: string };
