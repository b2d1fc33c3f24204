// Records that outlive the page, in IndexedDB, and that all its tabs share.
//
// A write never reads first, so it is on its way before the page can close. What cannot be
// written stays in memory, and goes with the next write.

import { signal } from "@preact/signals";
import { type IDBPDatabase, openDB } from "idb";

/** A value of `undefined` removes its record. */
type Changes = Map<string, unknown>;

const VERSION = 1;
const TABLE = "records";

export class Store {
  /** Without a name, nothing is stored. */
  static async open(name: string | null): Promise<Store> {
    const store = new Store(name);
    await store.#read();
    store.set("visited", true); // So that trouble shows before there is work to lose.
    return store;
  }

  readonly records = signal(new Map<string, unknown>());
  readonly unsaved = signal<Changes>(new Map());
  readonly trouble = signal<"blocked" | "full" | "no-pupil" | null>(null);
  #database: IDBPDatabase | null = null;
  #tabs: BroadcastChannel | null = null;

  private constructor(private name: string | null) {
    if (name === null) {
      this.trouble.value = "no-pupil";
      return;
    }
    this.#tabs = new BroadcastChannel(name);
    this.#tabs.onmessage = ({ data }) => this.#show(data);
    // A tab that slept may have missed messages.
    document.addEventListener("visibilitychange", () => document.hidden || this.#read());
  }

  get<T>(key: string): T | undefined {
    return this.records.value.get(key) as T | undefined;
  }

  set(key: string, value: unknown): Promise<void> {
    return this.write(new Map([[key, value]]));
  }

  /** When it was last cleared. What a page holds from before that, such as undo steps, must go. */
  get cleared(): number | undefined {
    return this.get("cleared");
  }

  clear(): Promise<void> {
    const changes: Changes = new Map([...this.records.value.keys()].map((key) => [key, undefined]));
    return this.write(changes.set("cleared", Date.now()));
  }

  /** Asks the browser not to make room at our cost. Without HTTPS there is no way to. */
  insist(): void {
    navigator.storage?.persist?.();
  }

  async write(changes: Changes): Promise<void> {
    const sent = this.trouble.value ? new Map([...this.unsaved.value, ...changes]) : changes;
    this.unsaved.value = new Map([...this.unsaved.value, ...changes]);
    this.#show(changes);
    await this.#attempt(async (database) => {
      const { store, done } = database.transaction(TABLE, "readwrite");
      const requests = [...sent].map(([key, value]) =>
        value === undefined ? store.delete(key) : store.put(value, key)
      );
      store.transaction.commit();
      await Promise.all([done, ...requests]);
      this.unsaved.value = new Map(
        [...this.unsaved.value].filter(([key, value]) => !sent.has(key) || sent.get(key) !== value),
      );
      if (!this.unsaved.value.size) this.trouble.value = null;
      this.#tabs!.postMessage(sent);
    });
  }

  #read(): Promise<void> {
    return this.#attempt(async (database) => {
      const { store } = database.transaction(TABLE);
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
      const stored = new Map(keys.map((key, at) => [String(key), values[at]]));
      this.#show(this.unsaved.value, stored);
    });
  }

  #show(changes: Changes, before = this.records.value): void {
    const records = new Map(before);
    changes.forEach((value, key) =>
      value === undefined ? records.delete(key) : records.set(key, value)
    );
    this.records.value = records;
  }

  /** Browsers refuse storage with errors of many kinds, and each is told to the pupil. */
  async #attempt(action: (database: IDBPDatabase) => Promise<void>): Promise<void> {
    if (this.name === null) return;
    try {
      this.#database ??= await openDB(this.name, VERSION, {
        upgrade: (database) => void database.createObjectStore(TABLE),
        blocking: () => this.#disconnect(),
        terminated: () => this.#disconnect(),
      });
      await action(this.#database);
    } catch (error) {
      console.warn(error);
      this.trouble.value = (error as Error).name === "QuotaExceededError" ? "full" : "blocked";
    }
  }

  #disconnect(): void {
    this.#database?.close();
    this.#database = null;
  }
}
