// The o200k vocabulary as one file that is used as it lies in memory, with nothing to parse at start-up:
// the token count, an open-addressed hash table of ranks, each token's offset, then the tokens' bytes.

const SLOT_COUNT = 2 ** 19;
export const NO_RANK = -1;

function firstSlot(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ (bytes[at] as number), 0x01000193);
  return (hash ^ (hash >>> 15)) & (SLOT_COUNT - 1);
}

export class RankTable {
  readonly #slots: Int32Array;
  readonly #offsets: Int32Array;
  readonly #bytes: Uint8Array;

  constructor({ buffer, byteOffset }: Uint8Array) {
    const tokenCount = new Int32Array(buffer, byteOffset, 1)[0] as number;
    this.#slots = new Int32Array(buffer, byteOffset + 4, SLOT_COUNT);
    this.#offsets = new Int32Array(buffer, byteOffset + 4 * (1 + SLOT_COUNT), tokenCount + 1);
    this.#bytes = new Uint8Array(buffer, byteOffset + 4 * (2 + SLOT_COUNT + tokenCount));
  }

  /** The rank of the token with exactly these bytes. */
  rankOf(text: Uint8Array, start: number, end: number): number {
    const offsets = this.#offsets;
    const bytes = this.#bytes;
    for (let slot = firstSlot(text, start, end); ; slot = (slot + 1) & (SLOT_COUNT - 1)) {
      const rank = this.#slots[slot] as number;
      if (rank === NO_RANK) return rank;
      let own = offsets[rank] as number;
      if ((offsets[rank + 1] as number) - own !== end - start) continue;
      let at = start;
      while (at < end && text[at] === bytes[own++]) at++;
      if (at === end) return rank;
    }
  }
}

/** Makes the file from the tokens in rank order. */
export function encodeTable(tokens: readonly Uint8Array[]): Buffer {
  const slots = new Int32Array(SLOT_COUNT).fill(NO_RANK);
  const offsets = new Int32Array(tokens.length + 1);
  for (const [rank, token] of tokens.entries()) {
    let slot = firstSlot(token, 0, token.length);
    while (slots[slot] !== NO_RANK) slot = (slot + 1) & (SLOT_COUNT - 1);
    slots[slot] = rank;
    offsets[rank + 1] = (offsets[rank] as number) + token.length;
  }
  const arrays = [Int32Array.of(tokens.length), slots, offsets].map(({ buffer }) => new Uint8Array(buffer));
  return Buffer.concat([...arrays, ...tokens]);
}
