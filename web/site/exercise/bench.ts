// What a pupil does with one exercise: type, run, check and step through.

import { computed, signal } from "@preact/signals";
import { causesOf, type CheckResult, type Result } from "../../common/result.ts";
import {
  type Ending,
  EngineError,
  type Explanation,
  type Place,
  type Problem,
  type Trace,
  type Work,
} from "../../engine/contract.ts";
import type { Exercise, SourceFile } from "../../engine/course.ts";
import type { Site } from "../site.ts";
import { areSame, startingFiles } from "../work/files.ts";
import { Screen } from "./screen.ts";

export type Panel = "statement" | "check" | "steps" | "drawing";
type Activity = "running" | "checking" | "tracing" | "explaining";
/** Something that is true of these files only. */
type About<T> = T & { files: SourceFile[] };

export class Bench {
  readonly screen = new Screen(() => this.panel.value = "drawing");
  /** What was typed at the prompt. */
  readonly commands: string[] = [];
  readonly panel = signal<Panel>("statement");
  readonly activity = signal<Activity | null>(null);
  /** Why the engine could not do the last thing: a key of the catalogue. */
  readonly trouble = signal<string | null>(null);
  /** The name of the file in the editor. */
  readonly file = signal("");
  readonly files = computed(() => this.site.shelf.filesOf(this.exercise));

  readonly result = signal<About<Result> | null>(null);
  /** The failed check whose message is shown. */
  readonly cause = signal<CheckResult | null>(null);
  /** Of the last run, or of the `command` at the prompt. */
  readonly ending = signal<About<Ending & { command?: string }> | null>(null);
  readonly problems = signal<About<{ found: Problem[] }> | null>(null);
  readonly trace = signal<About<Trace & { isOfCheck: boolean }> | null>(null);
  readonly step = signal(0);
  readonly explanation = signal<About<Explanation> | null>(null);
  #turn = 0;

  constructor(private site: Site, readonly exercise: Exercise) {}

  /** Null once the pupil has changed their code. */
  current<T>(fact: About<T> | null): About<T> | null {
    return fact && areSame(fact.files, this.files.value) ? fact : null;
  }

  run(): Promise<void> {
    this.screen.clear();
    return this.#execute((work) => this.site.engine.run(work, this.screen));
  }

  evaluate(source: string): Promise<void> {
    this.commands.push(source);
    this.screen.say(`>>> ${source.replaceAll("\n", "\n... ")}`, "command");
    return this.#execute((work) => this.site.engine.evaluate(work, source, this.screen), source);
  }

  check(): Promise<void> {
    const { engine, shelf } = this.site;
    return this.#do("checking", "check", async (work) => {
      const record = shelf.seal(this.exercise);
      const result = await this.#asUntouched(work) ?? await engine.check(work);
      const { status, score, max_score: most } = result;
      if (status !== "error") record({ score, most, passed: status === "passed" });
      return () => {
        this.result.value = { ...result, files: work.files };
        this.showCause(causesOf(result)[0] ?? null);
      };
    });
  }

  showCause(cause: CheckResult | null): void {
    this.cause.value = cause;
    if (cause?.line) this.file.value = cause.file ?? this.files.value[0].name;
  }

  async stepThroughCheck(): Promise<void> {
    if (!this.current(this.result.value)) await this.check();
    const cause = this.current(this.result.value) && this.cause.value;
    if (cause && !this.activity.value) {
      await this.#follow((work) => this.site.engine.traceCheck(work, cause.name), true);
    }
  }

  async stepThroughRun(): Promise<void> {
    const ending = this.current(this.ending.value);
    if (!ending || ending.command) await this.run();
    if (!this.activity.value) await this.stepThroughLast();
  }

  async stepThroughLast(): Promise<void> {
    if (this.current(this.ending.value)) {
      await this.#follow(() => this.site.engine.traceRun(), false);
    }
  }

  goTo(step: number): void {
    const { steps } = this.trace.value!;
    this.step.value = Math.max(0, Math.min(step, steps.length - 1));
    this.#open(steps[this.step.value]);
  }

  explain(): Promise<void> {
    return this.#do("explaining", "steps", async (work) => {
      const explanation = await this.site.engine.explain(work);
      return () => {
        this.explanation.value = { ...explanation, files: work.files };
        this.#open(explanation.place);
      };
    });
  }

  async findProblems(): Promise<void> {
    const work = this.#work;
    try {
      this.problems.value = { found: await this.site.engine.problems(work), files: work.files };
    } catch (error) {
      // Nobody asked for these, and what they do ask for says what is wrong with the engine.
      if (!(error instanceof EngineError)) throw error;
    }
  }

  stop(): void {
    if (this.activity.value) this.site.engine.stop();
  }

  /** Nothing that has begun may go on once the pupil has left the exercise. */
  close(): void {
    this.stop();
    this.#turn++;
  }

  get #work(): Work {
    return { exercise: this.exercise, files: this.files.value, language: this.site.language };
  }

  /** The grader knows work that is not started by the stub's whole text, which we have trimmed. */
  async #asUntouched(work: Work): Promise<Result | null> {
    if (!areSame(work.files, startingFiles(this.exercise))) return null;
    const result = await this.site.engine.check({ ...work, files: this.exercise.stubs });
    return causesOf(result)[0]?.diagnosis === "not-started" ? result : null;
  }

  #open(place?: Place | null): void {
    if (place) this.file.value = place.file;
  }

  #execute(start: (work: Work) => Promise<Ending>, command?: string): Promise<void> {
    const { screen, site: { words } } = this;
    this.ending.value = null;
    return this.#do("running", this.panel.value, async (work) => {
      const ending = await start(work);
      return () => {
        const { status, value, blocks, place } = ending;
        const isSilent = !blocks.length && screen.isEmpty;
        if (value !== null) screen.say(value, "output");
        screen.end(blocks);
        if (status === "stopped") {
          screen.say(
            place ? words("page.run.stopped-at", { ...place }) : words("page.run.stopped"),
          );
        } else if (status === "finished" && !command) {
          screen.say(words(isSilent ? "page.run.silent" : "page.run.finished"));
        }
        this.ending.value = { ...ending, command, files: work.files };
        this.#open(place);
      };
    });
  }

  #follow(start: (work: Work) => Promise<Trace>, isOfCheck: boolean): Promise<void> {
    return this.#do("tracing", "steps", async (work) => {
      const trace = await start(work);
      return () => {
        this.trace.value = { ...trace, isOfCheck, files: work.files };
        this.goTo(0);
      };
    });
  }

  /** One thing at a time. The task gives what shows its outcome, unless another has begun since. */
  async #do(activity: Activity, panel: Panel, task: (work: Work) => Promise<() => void>) {
    if (this.exercise.unavailable) return;
    this.stop();
    this.screen.end([]);
    const turn = ++this.#turn;
    this.activity.value = activity;
    this.panel.value = panel;
    this.trouble.value = null;
    try {
      const show = await task(this.#work);
      if (turn === this.#turn) show();
    } catch (error) {
      const reason = error instanceof EngineError ? error.reason : "page.fault";
      if (turn === this.#turn && reason !== "engine.stopped") this.trouble.value = reason;
      if (!(error instanceof EngineError)) throw error;
    } finally {
      if (turn === this.#turn) {
        this.activity.value = null;
        this.screen.end([]);
      }
    }
  }
}
