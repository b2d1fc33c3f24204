// Tells a learning platform how far the pupil is, through SCORM 1.2.

import { unnumbered } from "./work/names.ts";
import type { Standing } from "./work/shelf.ts";

interface Api {
  LMSInitialize(nothing: ""): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
  LMSCommit(nothing: ""): string;
  LMSFinish(nothing: ""): string;
}

/** What the platform keeps for us, for this pupil. */
interface Memo {
  version: 1;
  /** The course's id at the first visit, which goes on naming the stored work. */
  course: string;
  /** The best share of each exercise's points, on any computer. */
  best: Record<string, number>;
}

const LONGEST_MEMO = 4096;

export class Platform {
  /** Null where there is no platform, or it does not say who this is. */
  static join(course: string): Platform | null {
    const api = findApi(globalThis.window) ?? findApi(globalThis.top?.opener);
    if (!api) return null;
    api.LMSInitialize("");
    const id = api.LMSGetValue("cmi.core.student_id");
    return id ? new Platform(api, id, course) : null;
  }

  readonly owner: string;
  readonly pupil: string;
  #memo: Memo;
  #reported = "";

  private constructor(private api: Api, id: string, course: string) {
    const kept = api.LMSGetValue("cmi.suspend_data");
    // A package that had this place before may have left anything.
    const isOurs = kept.startsWith('{"version":1,"course":');
    this.#memo = isOurs ? JSON.parse(kept) : { version: 1, course, best: {} };
    this.owner = JSON.stringify([this.#memo.course, id]);
    this.pupil = api.LMSGetValue("cmi.core.student_name").split(/,\s*/).reverse().join(" ").trim();
    api.LMSSetValue("cmi.core.exit", "suspend");
    addEventListener("pagehide", () => api.LMSFinish(""));
  }

  /** A platform keeps the last score, so we never send a lower one. */
  report(standings: Standing[]): void {
    const names = standings.map(({ exercise }) => unnumbered(exercise.name));
    let earned = 0, most = 0;
    for (const [at, { exercise, points }] of standings.entries()) {
      if (exercise.unavailable) continue;
      const isShared = names.indexOf(names[at]) !== names.lastIndexOf(names[at]);
      const name = isShared ? exercise.name : names[at];
      const before = Object.hasOwn(this.#memo.best, name) ? this.#memo.best[name] : 0;
      const share = Math.max(before, points?.most ? points.score / points.most : 0);
      if (share) this.#memo.best[name] = Number(share.toFixed(3));
      earned += share * exercise.maxScore;
      most += exercise.maxScore;
    }
    const memo = JSON.stringify(this.#memo);
    if (memo === this.#reported) return;
    this.#reported = memo;
    const before = Number(this.api.LMSGetValue("cmi.core.score.raw"));
    const score = Math.max(before || 0, most && Math.floor(1000 * earned / most) / 10);
    const values = {
      "cmi.core.score.min": "0",
      "cmi.core.score.max": "100",
      "cmi.core.score.raw": String(score),
      "cmi.core.lesson_status": most && earned === most ? "completed" : "incomplete",
      "cmi.suspend_data": memo.length <= LONGEST_MEMO
        ? memo
        : JSON.stringify({ ...this.#memo, best: {} }),
    };
    for (const [name, value] of Object.entries(values)) this.api.LMSSetValue(name, value);
    this.api.LMSCommit("");
  }
}

function findApi(from: (Window & { API?: Api }) | null): Api | null {
  if (!from) return null;
  try {
    if (from.API) return from.API;
  } catch (error) {
    // A window of another origin may have one of ours above it.
    if ((error as Error).name !== "SecurityError") throw error;
  }
  return from.parent === from ? null : findApi(from.parent);
}
