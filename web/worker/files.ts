/** The files of an interpreter, all in memory: one folder to write in, and the rest to read. */

import type { FileSystem, Node, Stream } from "./emscripten.ts";

export const SCRATCH = "/tmp/grader";
// The worker holds a program to a lower quota, and names that. These hold whatever it does.
const MAX_FILE = 16 << 20, MAX_TOTAL = 192 << 20, MAX_OPEN = 64;
const ENTRY = 32 << 10;
const READ_ONLY = 69, TOO_LARGE = 22;

export interface Device {
  /** Fills the room as far as it can, and gives how far. */
  read(room: Uint8Array): number;
  /** The data is only lent. */
  write(data: Uint8Array): number;
}

export class Files {
  #descriptors: string[] = [];
  #isLocked = false;
  /** Bytes that may be added before all is measured again. */
  #room = 0;

  /** The devices become the descriptors from 0 on. */
  constructor(private readonly fs: FileSystem, devices: Device[]) {
    devices.forEach((device, index) => {
      const number = fs.makedev(70, index), path = `/dev/${index}`;
      const part = (memory: Int8Array, at: number, length: number) =>
        new Uint8Array(memory.buffer, at, length);
      fs.registerDevice(number, {
        read: (_, ...where) => device.read(part(where[0], where[1], where[2])),
        write: (_, ...where) => device.write(part(where[0], where[1], where[2])),
      });
      fs.mkdev(path, number);
      this.#descriptors.push(path);
    });
    fs.mkdirTree(SCRATCH);
    fs.mount(fs.filesystems.MEMFS, {}, SCRATCH);
  }

  /** A pack is a line of JSON with the size of each file by its path, and then their bytes. */
  mount(pack: Uint8Array): string[] {
    let at = pack.indexOf(10) + 1;
    const sizes: Record<string, number> = JSON.parse(
      new TextDecoder().decode(pack.subarray(0, at)),
    );
    const wasLocked = this.#isLocked;
    this.#isLocked = false;
    for (const [path, size] of Object.entries(sizes)) {
      this.fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.fs.writeFile(path, pack.subarray(at, at += size), { canOwn: true });
    }
    this.#isLocked = wasLocked;
    return Object.keys(sizes);
  }

  /** From now on, nothing changes outside the scratch folder. All nodes of a kind share a table. */
  lock(file: string): void {
    const paths = ["/", file, "/dev/null", "/dev/stdin"];
    const nodes = paths.map((path) => this.fs.lookupPath(path).node);
    for (const { node_ops: table } of nodes) {
      for (const name of ["mknod", "rename", "unlink", "rmdir", "symlink", "setattr"]) {
        const change = table[name];
        if (!change) continue;
        table[name] = (node: Node, ...rest: never[]) => {
          // Opening a device for writing also touches it.
          if (name === "setattr" && (node.mode & 0o170000) === 0o020000) return;
          const size = (rest[0] as { size?: number }).size ?? 0;
          this.#allow(node, size, name === "mknod" ? ENTRY : size - (node.usedBytes ?? 0));
          return change(node, ...rest);
        };
      }
    }
    const table = nodes[1].stream_ops;
    for (const [name, length, position] of [["write", 2, 3], ["msync", 2, 1]] as const) {
      const change = table[name];
      table[name] = (stream: Stream, ...rest: never[]) => {
        const size = Number(rest[length]) + Number(rest[position]);
        this.#allow(stream.node, size, size - (stream.node.usedBytes ?? 0));
        return change(stream, ...rest);
      };
    }
    this.fs.MAX_OPEN_FDS = MAX_OPEN;
    this.#isLocked = true;
  }

  /** An empty scratch folder, and no descriptor but the devices. */
  renew(): void {
    this.fs.streams.length = 0;
    this.fs.unmount(SCRATCH);
    this.fs.mount(this.fs.filesystems.MEMFS, {}, SCRATCH);
    this.fs.chdir(SCRATCH);
    for (const path of this.#descriptors) this.fs.open(path, "r+");
  }

  #allow(node: Node, size: number, growth: number): void {
    if (!this.#isLocked) return;
    if (node.mount.mountpoint !== SCRATCH) throw new this.fs.ErrnoError(READ_ONLY);
    if (size > MAX_FILE) throw new this.fs.ErrnoError(TOO_LARGE);
    if (growth <= 0 || (this.#room -= growth) >= 0) return;
    this.#room = MAX_TOTAL - this.#taken() - growth;
    if (this.#room < 0) throw new this.fs.ErrnoError(TOO_LARGE);
  }

  /** Also by files that are deleted and still open. */
  #taken(): number {
    const open = this.fs.streams.flatMap((stream) => stream ? [stream.node] : []);
    const nodes = new Set([this.fs.lookupPath(SCRATCH).node, ...open]);
    let taken = 0;
    for (const { mount, usedBytes, contents } of nodes) {
      if (mount.mountpoint !== SCRATCH) continue;
      taken += ENTRY + (usedBytes ?? 0);
      if (usedBytes === undefined) {
        for (const node of Object.values(contents ?? {})) nodes.add(node);
      }
    }
    return taken;
  }
}
