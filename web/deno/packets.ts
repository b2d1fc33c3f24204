/// <reference lib="deno.ns" />
/** The line to `grader/hosts/deno/process.py`: a letter, a length of four bytes, and the content. */

import { writeAll } from "./runtime.ts";

const MOST = 1 << 16;

export interface Packet {
  kind: string;
  content: Uint8Array;
}

export function readPacket(): Packet {
  const head = readExactly(5);
  const content = readExactly(new DataView(head.buffer).getUint32(1));
  return { kind: String.fromCharCode(head[0]), content };
}

/** Long content takes several packets. */
export function writePacket(kind: string, content: Uint8Array | string = ""): void {
  let rest = typeof content === "string" ? new TextEncoder().encode(content) : content;
  do {
    const part = rest.subarray(0, MOST), packet = new Uint8Array(5 + part.length);
    packet[0] = kind.charCodeAt(0);
    new DataView(packet.buffer).setUint32(1, part.length);
    packet.set(part, 5);
    writeAll(packet);
    rest = rest.subarray(MOST);
  } while (rest.length);
}

function readExactly(length: number): Uint8Array {
  const data = new Uint8Array(length);
  for (let at = 0; at < length;) at += Deno.stdin.readSync(data.subarray(at)) ?? Deno.exit();
  return data;
}
