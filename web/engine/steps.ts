/** Turns the rows of a trace, which hold what each line changed, into whole moments. */

import type { Drawing, Frame, Step, Trace } from "./contract.ts";

/** As `Row` in `grader/script/trace.py`. */
export interface Row {
  number: number;
  file: string;
  line: number;
  call: number;
  depth: number;
  function: string;
  startsCall: boolean;
  values: [string, string][];
  printed: string;
  after: number;
  returned: string | null;
  raised: string | null;
}

export interface Rows {
  case: string;
  /** Those of each step of the case. */
  traces: Row[][];
  isCut: boolean;
  drawing: Drawing | null;
}

const DEEPEST = 49;

interface Call {
  number: number;
  frame: Frame;
  /** The line that it is at, whose effects are still to come. */
  row?: Row;
  /** How many characters of that line's text are on the screen. */
  shown: number;
}

export function traceOf({ traces, ...rest }: Rows): Trace {
  const steps: Step[] = [], calls: Call[] = [];
  let output = "", drawn = 0;

  const note = ({ file, line }: Row, event: Step["event"], value: string | null = null) => {
    const stack = calls.map(({ frame }) => frame);
    steps.push({ file, line, event, value, stack, printed: output.length, drawn });
  };
  const print = (call: Call, end?: number) => {
    const letters = [...call.row?.printed ?? ""].slice(call.shown, end);
    output += letters.join("");
    call.shown += letters.length;
  };
  const finishLine = (call: Call) => {
    const { row } = call;
    if (!row) return;
    const variables = [...new Map([...call.frame.variables, ...row.values])];
    if (row.values.length) call.frame = { function: call.frame.function, variables };
    print(call);
    [call.row, call.shown] = [undefined, 0];
    if (row.raised !== null) note(row, "raise", row.raised);
    if (row.returned !== null) note(row, "return", row.returned);
  };
  const leave = (depth: number) => {
    for (; calls.length > depth; calls.pop()) finishLine(calls[calls.length - 1]);
  };

  for (const rows of traces) {
    for (const row of rows) {
      const known = calls.findIndex(({ number }) => number === row.call);
      if (known >= 0) leave(known + 1);
      else {
        // An earlier call from the same line has ended. The tracer does not count very deep.
        const callers = row.depth - Number(row.startsCall);
        const open = () => calls.filter(({ frame }) => frame.function).length;
        while (row.depth < DEEPEST && open() > callers) leave(calls.length - 1);
        if (calls.length) print(calls[calls.length - 1], row.after);
        calls.push({
          number: row.call,
          shown: 0,
          frame: { function: row.function, variables: [] },
        });
      }
      const call = calls[calls.length - 1];
      finishLine(call);
      if (row.startsCall) call.frame = { function: row.function, variables: row.values };
      else call.row = row;
      note(row, row.startsCall ? "call" : "line");
      drawn = row.number;
    }
    if (rest.isCut && rows === traces[traces.length - 1]) break;
    leave(1);
    const last = calls[0]?.row;
    if (last) finishLine(calls[0]);
    if (last && last.returned === null && last.raised === null) note(last, "end");
    leave(0);
  }
  return { ...rest, steps, output };
}
