// The page's copy of the marks. It changes only by the server's answer, so it shows what is on disk.

import { batch, type Signal, signal } from "@preact/signals";
import { api, type Marks, type Pile, Refusal, type Step } from "./api.ts";

const RETRY_MS = 250;

export class Ledger {
  readonly pile: Signal<Pile>;
  readonly marks: Signal<Marks>;
  /** How many commands have not ended yet. */
  readonly busy = signal(0);
  readonly isLost = signal(false);
  readonly refusal = signal("");
  /** On how many files a near miss is still being tried, before it can be taken. */
  readonly waiting = signal(0);
  #queue: Promise<unknown> = Promise.resolve();
  #round = 0;

  constructor(pile: Pile, marks: Marks) {
    this.pile = signal(pile);
    this.marks = signal(marks);
  }

  static async open(): Promise<Ledger> {
    const [pile, marks] = await Promise.all([api.pile(), api.marks({ stamp: "", seen: 0 })]);
    return pile.stamp === marks.stamp ? new Ledger(pile, marks) : Ledger.open();
  }

  /**
   * Commands run in the order of their keys. One that fails takes those behind it along, since
   * they were meant for what it would have left on the screen.
   */
  run(command: () => unknown): Promise<unknown> {
    const round = this.#round;
    this.busy.value++;
    return this.#queue = this.#queue.then(async () => {
      try {
        if (round !== this.#round) return;
        this.refusal.value = "";
        await command();
      } catch (error) {
        this.giveUp();
        if (error instanceof Refusal) this.refusal.value = error.message;
        await this.#catchUp();
        if (!(error instanceof Refusal || this.isLost.value)) this.refusal.value = String(error);
      } finally {
        this.busy.value--;
      }
    });
  }

  giveUp(): void {
    this.#round++;
    this.waiting.value = 0;
  }

  /** Takes in what other tabs and markers did, between two commands. */
  sync(): Promise<unknown> {
    return this.#queue = this.#queue.then(() => this.#catchUp());
  }

  /** Gives the action's id, or null if nothing changed. It is for use inside a command. */
  async edit(step: Step): Promise<string | null> {
    for (const round = this.#round; round === this.#round;) {
      const answer = await api.edit(step, this.marks.value);
      if ("waiting" in answer) {
        this.waiting.value = round === this.#round ? answer.waiting : 0;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      } else {
        this.waiting.value = 0;
        await this.#take(answer);
        return answer.action;
      }
    }
    return null;
  }

  async #catchUp(): Promise<void> {
    try {
      await this.#take(await api.marks(this.marks.value));
    } catch (error) {
      if (error instanceof Refusal) this.refusal.value = error.message;
      else this.isLost.value = true;
    }
  }

  async #take(answer: Marks): Promise<void> {
    const known = this.marks.value;
    this.isLost.value = false;
    if (answer.stamp !== known.stamp) {
      const fresh = await Ledger.open();
      batch(() => [this.pile.value, this.marks.value] = [fresh.pile.value, fresh.marks.value]);
    } else if (summary(answer) !== summary(known)) {
      this.marks.value = { ...answer, marks: { ...known.marks, ...answer.marks } };
    }
  }
}

function summary({ seen, problem, isBehind, canWrite, uploads }: Marks): string {
  return JSON.stringify([seen, problem, isBehind, canWrite, uploads]);
}
