// Where the marker is, and all that a key or a button can do from there.

import { batch, computed, effect, signal } from "@preact/signals";
import { showNumber, type Words } from "../common/words.ts";
import { api, type Item, type NearMiss, type Place, Refusal, type RubricLine } from "./api.ts";
import { Files } from "./files.ts";
import type { Ledger } from "./ledger.ts";
import { covered, numbered } from "./names.ts";
import { isToDo, type Stack, stacksOf } from "./stacks.ts";

export const KEYED = 10;
const RETRY_MS = 250;

export type Prompt =
  | { kind: "score"; target: string }
  | { kind: "item"; line?: RubricLine }
  | { kind: "pick" }
  /** Without a place, it is at the line at fault. */
  | { kind: "comment"; place?: Place }
  | { kind: "find" | "help" | "finish" };

export class Desk {
  readonly files = new Files();
  readonly prompt = signal<Prompt | null>(null);
  readonly hidesNames = signal(sessionStorage.getItem("hidesNames") === "true");
  /** The first item that has a number key. */
  readonly firstKeyed = signal(0);
  readonly told = signal("");
  readonly #shown = signal(location.hash.slice(1));
  readonly #held = signal<ReadonlySet<string>>(new Set());
  readonly #history: Record<"undo" | "redo", { action: string; shown: string }[]> = JSON.parse(
    sessionStorage.getItem("history") ?? '{"undo": [], "redo": []}',
  );

  readonly stacks = computed(() => stacksOf(this.pile, this.marks, this.#held.value));
  readonly #current = computed<Stack | undefined>(() => {
    const [stacks, shown] = [this.stacks.value, this.#shown.value];
    return stacks.find(({ members }) => members.includes(shown)) ?? stacks.find(isToDo) ??
      stacks[0];
  });
  readonly #numbers = computed(() => numbered(this.pile.pieces));

  constructor(readonly ledger: Ledger, readonly words: Words, readonly language: string) {
    if (this.stack) this.#go(this.shown);
    effect(() => sessionStorage.setItem("hidesNames", String(this.hidesNames.value)));
    effect(() => this.#showFile());
  }

  get pile() {
    return this.ledger.pile.value;
  }

  get marks() {
    return this.ledger.marks.value;
  }

  /** Missing only where this marker's share is empty, and then the page has nothing to press. */
  get stack(): Stack {
    return this.#current.value!;
  }

  get shown(): string {
    const { members } = this.stack;
    return members.includes(this.#shown.value) ? this.#shown.value : members[0];
  }

  get exercise() {
    return this.pile.exercises.find(({ name }) => name === this.stack.group.exercise)!;
  }

  /** For this exercise. An item that was removed stays while someone has it. */
  get rubric(): RubricLine[] {
    const given = this.stack.opinion?.items ?? [];
    return this.marks.rubric.filter(({ id, sides }) =>
      given.includes(id) ||
      sides.some((item) => !item.removed && ["", this.exercise.name].includes(item.exercise))
    );
  }

  /** Where the stack also has files that do not deviate. */
  get deviating(): string[] {
    const { members, group } = this.stack;
    const found = members.filter((id) => group.deviating.includes(id));
    return found.length < members.length ? found : [];
  }

  get conflictingItems(): RubricLine[] {
    return this.marks.rubric.filter(({ sides }) => sides.length > 1);
  }

  number(value: number | null): string {
    return value === null ? "–" : showNumber(value, this.language);
  }

  signed(points: number): string {
    return (points > 0 ? "+" : points < 0 ? "−" : "") + this.number(Math.abs(points));
  }

  nameOf(id: string): string {
    const { student } = this.pile.pieces[id];
    const number = this.#numbers.value.get(student)!;
    return this.hidesNames.value ? this.words("desk.anonymous", { number }) : student;
  }

  /** A text from this file, without its author's name if names are hidden. */
  discreet(text: string, id: string): string {
    const piece = this.pile.pieces[id];
    return this.hidesNames.value && piece ? covered(text, piece) : text;
  }

  open(id: string): void {
    this.ledger.run(() => this.#go(id));
  }

  moveToStack(by: number): void {
    this.ledger.run(() => {
      const stacks = this.stacks.value;
      const next = stacks[stacks.indexOf(this.stack) + by];
      if (next) this.#go(next.members[0]);
    });
  }

  moveToExercise(by: number): void {
    this.ledger.run(() => {
      const names = [...new Set(this.stacks.value.map(({ group }) => group.exercise))];
      this.#goToExercise(names[names.indexOf(this.exercise.name) + by]);
    });
  }

  openExercise(name: string): void {
    this.ledger.run(() => this.#goToExercise(name));
  }

  moveToFile(by: number): void {
    this.ledger.run(() => {
      const { members } = this.stack;
      this.#go(members.at((members.indexOf(this.shown) + by) % members.length)!);
    });
  }

  /** Agrees with the stack as it is, and goes on to the next that is left to do. */
  done(): void {
    this.ledger.run(async () => {
      const { section, opinion, members } = this.stack;
      const stacks = this.stacks.value;
      const at = stacks.indexOf(this.stack);
      const later = [...stacks.slice(at + 1), ...stacks.slice(0, at)];
      const isUnread = (stack: Stack) => stack.section === "passed" && !stack.opinion;
      // What is left of this group comes first: the files that were taken out, or left behind.
      const next = later.find((own) => own.group === this.stack.group && !own.opinion) ??
        (section === "passed" ? later.find(isUnread) : undefined) ?? later.find(isToDo);
      if (section !== "settle" && !opinion && this.stack.group.status !== "error") {
        await this.#edit("accept", {}, members);
      }
      if (next) this.#go(next.members[0]);
      else if (section !== "settle") this.prompt.value = { kind: "finish" };
    });
  }

  /** The key with this position in the row of digits: a side of a doubt, or a rubric's item. */
  pressNumber(position: number): void {
    this.ledger.run(() => {
      if (this.stack.doubt) return this.#settle(position);
      const line = this.rubric[this.firstKeyed.value + position];
      return line && this.#toggle(line.id);
    });
  }

  toggle(item: string): void {
    this.ledger.run(() => this.#toggle(item));
  }

  nextKeyed(): void {
    const next = this.firstKeyed.value + KEYED;
    this.firstKeyed.value = next < this.rubric.length ? next : 0;
  }

  take(chosen?: NearMiss): void {
    this.ledger.run(async () => {
      const count = this.stack.members.length;
      const miss = chosen ?? this.nextAmong(await this.#misses());
      if (!miss) throw new Refusal(this.words("desk.no-near-miss"));
      await this.#edit("take", { kind: miss.kind, scores: miss.scores });
      const left = count - this.stack.members.length;
      if (left) this.told.value = this.words("desk.left-behind", { count: left });
    });
  }

  hasTaken({ kind, scores }: NearMiss): boolean {
    const { taken, scores: given = {} } = this.stack.opinion ?? {};
    const targets = Object.keys({ ...scores, ...given });
    return taken === kind && targets.every((target) => given[target] === scores[target]);
  }

  /** The one that the key takes: the most cautious, and after that each that gives more. */
  nextAmong(misses: NearMiss[]): NearMiss | undefined {
    return misses[misses.findLastIndex((miss) => this.hasTaken(miss)) + 1];
  }

  /** Takes the file out of its group, or puts back those that were taken out. */
  separate(): void {
    this.ledger.run(async () => {
      const { members, standing } = this.stack;
      if (members.length > 1) await this.#edit("apart", { on: true }, [this.shown]);
      else if (standing.apart) await this.#edit("apart", { on: false });
      this.#held.value = new Set();
      this.#go(this.shown);
    });
  }

  separateDeviating(): void {
    this.ledger.run(async () => {
      const { deviating } = this;
      if (!deviating.length) return;
      if (deviating.includes(this.shown)) this.#go(this.stack.members[0]);
      await this.#edit("apart", { on: true }, deviating);
    });
  }

  giveFullMarks(): void {
    this.ledger.run(() => this.#edit("score", { target: "", points: this.exercise.most }));
  }

  /** With a `name` it changes that item. Without, it adds one and gives it to the stack. */
  define(name: string | null, { words, points, exercise, target, removed }: Item): void {
    this.step("define", { name, item: { words, points, exercise, target, removed } });
  }

  step(name: string, fields: Record<string, unknown> = {}): void {
    this.ledger.run(() => this.#edit(name, fields));
  }

  /** It goes back to where the action was done, so that the marker sees what is undone. */
  travel(way: "undo" | "redo"): void {
    this.ledger.run(async () => {
      const last = this.#history[way].at(-1);
      if (!last) throw new Refusal(this.words(`desk.no-${way}`));
      try {
        const action = await this.ledger.edit({ do: "undo", pieces: [], action: last.action });
        if (action) this.#history[way === "undo" ? "redo" : "undo"].push({ ...last, action });
      } catch (error) {
        if (error instanceof Refusal) this.#history[way].pop();
        throw error;
      }
      this.#history[way].pop();
      this.#remember();
      this.#held.value = new Set();
      this.#go(last.shown);
      this.told.value = this.words(`desk.did-${way}`);
    });
  }

  async #edit(name: string, fields: Record<string, unknown>, ids = this.stack.members) {
    // After a regrade, the file that was chosen may be gone, and another be shown in its place.
    const shown = this.#shown.value = this.shown;
    const pieces = ids.toSorted((id, other) => Number(other === shown) - Number(id === shown));
    this.told.value = "";
    const action = await this.ledger.edit({ do: name, pieces, ...fields });
    if (!action) return;
    this.#history.undo.push({ action, shown });
    this.#history.redo.length = 0;
    this.#remember();
    // Files that the action has parted from the one on the screen are no longer held with it.
    const [held, { members }] = [this.#held.value, this.stack];
    if (held.size !== members.length || !held.has(shown)) this.#held.value = new Set(members);
  }

  #toggle(item: string): Promise<void> {
    return this.#edit("apply", { item, on: !this.stack.opinion?.items.includes(item) });
  }

  async #settle(side: number): Promise<void> {
    const { doubt, standing } = this.stack;
    if (doubt === "conflict") {
      if (side < standing.opinions.length) await this.#edit("choose", { side });
    } else if (side < 2) await this.#edit(side ? "clear" : "keep", {});
  }

  /** Those of the file on the screen. Escape ends the wait for them. */
  async #misses(): Promise<NearMiss[]> {
    for (;;) {
      const { misses } = await api.near(this.shown);
      this.ledger.waiting.value = misses ? 0 : 1;
      if (misses) return misses;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      if (!this.ledger.waiting.value) throw new Refusal("");
    }
  }

  #goToExercise(name?: string): void {
    const own = this.stacks.value.filter(({ group }) => group.exercise === name);
    if (own.length) this.#go((own.find(isToDo) ?? own[0]).members[0]);
  }

  #go(id: string): void {
    const [exercise, isHeld] = [this.exercise, this.#held.value.has(id)];
    batch(() => {
      this.#shown.value = id;
      if (!isHeld) this.#held.value = new Set();
      if (!isHeld) this.#held.value = new Set(this.stack.members);
      if (exercise !== this.exercise) this.firstKeyed.value = 0;
      if (this.prompt.value?.kind === "comment") this.prompt.value = { kind: "comment" };
      this.told.value = "";
    });
    history.replaceState(null, "", `#${this.shown}`);
  }

  #showFile(): void {
    if (!this.stack || this.ledger.isLost.value) return;
    const { members } = this.stack;
    const later = this.stacks.value.slice(this.stacks.value.indexOf(this.stack) + 1);
    const typical = members[0];
    const firsts = [later[0], later.find(isToDo)].flatMap((stack) => stack?.members[0] ?? []);
    const beside = members[members.indexOf(this.shown) + 1] ?? typical;
    const ahead = [{ id: beside, typical }, ...firsts.map((id) => ({ id, typical: id }))];
    this.files.show(this.pile.stamp, { id: this.shown, typical }, members, ahead);
  }

  #remember(): void {
    sessionStorage.setItem("history", JSON.stringify(this.#history));
  }
}
