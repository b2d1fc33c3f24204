/// <reference lib="deno.ns" />
/** Runs the grader's own code from the input. Writes what that sends, or else a snapshot. */

import { Python } from "../worker/python.ts";
import { readRuntime, writeAll } from "./runtime.ts";

let hasSent = false;
const python = await Python.start(await readRuntime(), {
  send(data) {
    hasSent = true;
    writeAll(data);
  },
  receive: () => null,
  seconds: () => 0,
  library: () => "unknown",
});
const { state, detail } = python.run(await new Response(Deno.stdin.readable).text());
if (state !== "idle") throw new Error(`${state}: ${detail}`);
if (!hasSent) writeAll(python.snapshot());
Deno.exit(); // Pyodide keeps a message port open.
