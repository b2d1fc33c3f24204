/// <reference lib="deno.ns" />

import type { Runtime } from "../worker/python.ts";

/** From the files that the arguments name, as URLs: the script, the module, and then the rest. */
export async function readRuntime(): Promise<Runtime> {
  const [script, wasm, ...rest] = Deno.args;
  const read = (url: string) => Deno.readFileSync(new URL(url));
  // Or Emscripten would take this for Node, and reach for its files and processes.
  Reflect.deleteProperty(globalThis, "process");
  return {
    create: (await import(script)).default,
    wasm: new WebAssembly.Module(read(wasm)),
    packs: rest.filter((url) => url.endsWith(".pack")).map(read),
    snapshot: rest.filter((url) => !url.endsWith(".pack")).map(read)[0],
  };
}

export function writeAll(data: Uint8Array): void {
  while (data.length) data = data.subarray(Deno.stdout.writeSync(data));
}
