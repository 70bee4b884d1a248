import { createHash } from "node:crypto";

/** Random choices that are the same for a seed on every machine. */
export class Dice {
  readonly #seed: string;
  #rolls = 0;

  constructor(seed: string) {
    this.#seed = seed;
  }

  /** A whole number from `least` to `most`. */
  between(least: number, most: number): number {
    const roll = createHash("sha1")
      .update(`${this.#seed}/${this.#rolls++}`)
      .digest()
      .readUInt32BE();
    return least + (roll % (most - least + 1));
  }

  chance(percent: number): boolean {
    return this.between(1, 100) <= percent;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }

  /** Each item with the given chance. */
  some<Item>(percent: number, items: readonly Item[]): Item[] {
    return items.filter(() => this.chance(percent));
  }

  /** Each key with the given chance, and one of its values. */
  settings(percent: number, choices: Record<string, readonly unknown[]>): Record<string, unknown> {
    const keys = this.some(percent, Object.entries(choices));
    return Object.fromEntries(keys.map(([key, values]) => [key, this.pick(values)]));
  }
}
