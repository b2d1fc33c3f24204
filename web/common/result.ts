// A result as grader/feedback/result.py and blocks.py write it; docs/reference.md has the fields.

export type Status = "passed" | "failed" | "skipped" | "missing" | "error";

export interface Captioned {
  source: "expected" | "actual" | "prompt" | "typed" | "output" | "error" | "gap";
  label: string;
  text: string;
}

export interface Picture {
  source: "expected" | "actual";
  label: string;
  svg: string;
}

export type Block =
  | { kind: "paragraph"; text: string }
  | { kind: "code"; heading: string; lines: string[]; mark: number | null }
  | { kind: "contrast"; heading: string; lines: [Captioned, Captioned]; mark: number | null }
  | { kind: "printout"; heading: string; lines: Captioned[] }
  | { kind: "drawings"; heading: string; pictures: Picture[] };

export interface TraceLine {
  code: string;
  values: Record<string, string>;
  note: string;
  depth: number;
  line: number | null;
  file: string | null;
  cell: number | null;
}

export interface CheckResult {
  name: string;
  kind: string;
  target: string;
  title: string;
  status: Status;
  score: number;
  max_score: number;
  diagnosis: string | null;
  summary: string;
  message: string;
  blocks: Block[];
  case: string;
  line: number | null;
  file: string | null;
  cell: number | null;
  trace: TraceLine[];
  explained_by: string | null;
  hidden: boolean;
}

export interface Result {
  student: string | null;
  exercise: string;
  file: string | null;
  status: Status;
  score: number;
  max_score: number;
  checks: CheckResult[];
  remarks: string[];
  message: string;
}

/** The failures to show: those that no other explains. */
export function causesOf(result: Result): CheckResult[] {
  return result.checks.filter((check) =>
    (check.status === "failed" || check.status === "error") && !check.explained_by
  );
}
