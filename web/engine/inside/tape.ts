/** What a program has read from the clock and from chance, so that a replay goes the same way. */

const MOST_READINGS = 50_000, LONGEST = 4096;

export class Tape {
  readonly #readings = { clock: [] as Uint8Array[], chance: [] as Uint8Array[] };
  #at = { clock: 0, chance: 0 };

  rewind(): void {
    this.#at = { clock: 0, chance: 0 };
  }

  /** Notes a new reading, or puts the earlier one in its place. */
  pass(source: "clock" | "chance", bytes: Uint8Array): void {
    const readings = this.#readings[source], earlier = readings[this.#at[source]++];
    if (earlier) bytes.set(earlier.subarray(0, bytes.length));
    else if (readings.length < MOST_READINGS) readings.push(bytes.slice(0, LONGEST));
  }
}
