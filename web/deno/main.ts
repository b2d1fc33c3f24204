/// <reference lib="deno.ns" />
/** Serves the workers of one submission, one after the other. */

import { type Outside, Python } from "../worker/python.ts";
import { type Packet, readPacket, writePacket } from "./packets.ts";
import { readRuntime } from "./runtime.ts";

const NEW = "n", FRAME = "f", PACK = "p", ANSWER = "a";
const FREE = "f", READY = "r", DATA = "d", WANTS = "w", WAITS = "i", END = "e";
const LARGE = 128 << 20;

// It is missing from Deno's types. Node's `process.cpuUsage` takes 15 ms to load.
const { cpuUsage } = Deno as unknown as { cpuUsage(): Record<"user" | "system", number> };
const judge = Deno.ppid;
const runtime = await readRuntime();
Deno.permissions.revokeSync({ name: "read" });
// Python has no way to JavaScript. If it had, these would write to disk without any permission.
for (const name of ["caches", "localStorage", "Worker"]) Reflect.deleteProperty(globalThis, name);

const unread: Packet[] = [];
const next = () => unread[0] ??= readPacket();
const libraries: Uint8Array[] = [];
let slowdown = 1, taken = 0;

const outside: Outside = {
  send: (data) => writePacket(DATA, data),
  receive() {
    if (!unread.length) writePacket(WAITS, `${taken}`);
    if (next().kind !== FRAME) return null;
    taken++;
    return unread.shift()!.content;
  },
  seconds() {
    if (Deno.build.os !== "windows" && Deno.ppid !== judge) Deno.exit();
    const { user, system } = cpuUsage();
    return (user + system) / 1e6 / slowdown;
  },
  library(module) {
    writePacket(WANTS, module);
    const known = libraries.length;
    // After a request for a new worker, nobody answers for this one.
    while (!unread.some(({ kind }) => kind === NEW)) {
      const packet = readPacket();
      if (packet.kind === ANSWER) {
        const answer = new TextDecoder().decode(packet.content) as "found" | "lacking" | "unknown";
        return answer === "found" ? libraries.slice(known) : answer;
      }
      if (packet.kind === PACK) libraries.push(packet.content);
      else unread.push(packet);
    }
    return "unknown";
  },
};

async function start(): Promise<Python> {
  const python = await Python.start(runtime, outside);
  for (const pack of libraries) python.mount(pack);
  python.keep();
  return python;
}

let python: Python | undefined, isAlive = false;
while (true) {
  if (next().kind === NEW) {
    slowdown = Number(new TextDecoder().decode(unread.shift()!.content));
    writePacket(FREE);
    if (!python || python.size > LARGE || !python.renew()) python = await start();
    [isAlive, taken] = [true, 0];
    writePacket(READY);
  } else if (python && isAlive) {
    const { state, detail } = python.run("__import__('sys').turns.take()");
    isAlive = state === "idle";
    if (!isAlive) writePacket(END, `${state} ${detail}`);
  } else {
    unread.shift();
  }
}
