// The file on the screen, with its near misses and how its group differs. The next is fetched ahead.

import { batch, signal } from "@preact/signals";
import { api, type Difference, type Near, type Work } from "./api.ts";

export const MAX_COMPARED = 30;
const MAX_KEPT = 200;
const REST_MS = 120;
const RETRY_MS = 300;

export interface Viewed {
  id: string;
  /** The first of its stack, which the others are compared with. */
  typical: string;
}

export class Files {
  readonly work = signal<(Viewed & Work) | null>(null);
  readonly near = signal<Near | null>(null);
  readonly differences = signal<Difference[] | null>(null);
  /** Why the file, or its near misses, could not be fetched. */
  readonly failure = signal("");
  #kept = new Map<string, Promise<unknown>>();
  #wanted = "";
  #compared = "";
  #stamp = "";

  /** After a failure, the next call tries again. */
  async show(stamp: string, viewed: Viewed, members: string[], ahead: Viewed[]): Promise<void> {
    if (stamp !== this.#stamp) this.#forget(stamp);
    const [wanted, compared] = [viewed.id + viewed.typical, members.join()];
    if (compared !== this.#compared) [this.differences.value, this.#compared] = [null, ""];
    try {
      if (wanted !== this.#wanted) {
        this.#wanted = wanted;
        const work = await this.workOf(viewed).catch((error) => {
          // The last file must not pass for this one.
          if (wanted === this.#wanted) [this.work.value, this.near.value] = [null, null];
          throw error;
        });
        if (wanted !== this.#wanted) return;
        batch(() => {
          [this.work.value, this.near.value] = [{ ...viewed, ...work }, null];
          this.failure.value = "";
        });
        this.#watchNear(viewed.id, wanted).catch((error) => this.#fail(error));
      }
      await Promise.all(ahead.map((next) => this.workOf(next)));
      if (compared !== this.#compared) {
        this.#compared = compared;
        // Comparing keeps the server busy, so it is not done for a group that is only passed by.
        if (!this.#kept.has(compared)) await new Promise((resolve) => setTimeout(resolve, REST_MS));
        if (compared !== this.#compared) return;
        // The least typical are last, and those are the ones to look at.
        const ids = [members[0], ...members.slice(1).slice(-MAX_COMPARED)];
        const found = ids[1] ? await this.#once(compared, () => api.differences(ids)) : [];
        if (compared === this.#compared) this.differences.value = found;
      }
    } catch (error) {
      this.#fail(error);
    }
  }

  workOf({ id, typical }: Viewed): Promise<Work> {
    return this.#once(id + typical, () => api.work(id, typical));
  }

  async #watchNear(id: string, wanted: string): Promise<void> {
    while (wanted === this.#wanted) {
      const near = await api.near(id);
      if (wanted === this.#wanted) this.near.value = near;
      if (near.misses) return;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  #once<Answer>(key: string, fetch: () => Promise<Answer>): Promise<Answer> {
    if (this.#kept.size > MAX_KEPT) this.#kept.clear();
    if (!this.#kept.has(key)) this.#kept.set(key, fetch());
    return this.#kept.get(key) as Promise<Answer>;
  }

  #fail(error: unknown): void {
    this.failure.value = (error as Error).message;
    this.#forget(this.#stamp);
  }

  #forget(stamp: string): void {
    this.#kept.clear();
    [this.#stamp, this.#wanted, this.#compared] = [stamp, "", ""];
  }
}
