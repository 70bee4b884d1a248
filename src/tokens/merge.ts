import { NO_RANK, type RankTable } from "./table.ts";

/** A heap key is rank × POSITIONS + position, so the lowest rank comes first and the leftmost breaks a tie. */
const POSITIONS = 2 ** 32;

class MinHeap {
  readonly #keys: number[] = [];

  push(key: number): void {
    const keys = this.#keys;
    let at = keys.length;
    for (let parent = (at - 1) >> 1; at > 0 && (keys[parent] as number) > key; parent = (at - 1) >> 1) {
      keys[at] = keys[parent] as number;
      at = parent;
    }
    keys[at] = key;
  }

  pop(): number | undefined {
    const keys = this.#keys;
    const lowest = keys[0];
    const moved = keys.pop() as number;
    if (keys.length === 0) return lowest;
    let at = 0;
    for (let below = 1; below < keys.length; below = 2 * at + 1) {
      if (below + 1 < keys.length && (keys[below + 1] as number) < (keys[below] as number)) below++;
      if (moved <= (keys[below] as number)) break;
      keys[at] = keys[below] as number;
      at = below;
    }
    keys[at] = moved;
    return lowest;
  }
}

/** How many tokens byte-pair merging leaves of one piece. The heap keeps a long piece from being quadratic. */
export function countMerged(table: RankTable, bytes: Uint8Array, start: number, end: number): number {
  const length = end - start;
  // For the part that starts at each position: its neighbours, and the rank of it joined to the next.
  const next: number[] = [];
  const previous: number[] = [];
  const pairRanks: number[] = [];
  for (let at = 0; at < length; at++) {
    next.push(at + 1);
    previous.push(at - 1);
    pairRanks.push(NO_RANK);
  }
  const heap = new MinHeap();
  const rankPair = (at: number): void => {
    const second = next[at] as number;
    const rank = second < length ? table.rankOf(bytes, start + at, start + (next[second] as number)) : NO_RANK;
    pairRanks[at] = rank;
    if (rank !== NO_RANK) heap.push(rank * POSITIONS + at);
  };
  for (let at = 0; at < length; at++) rankPair(at);

  let parts = length;
  for (let key = heap.pop(); key !== undefined; key = heap.pop()) {
    const rank = Math.floor(key / POSITIONS);
    const at = key - rank * POSITIONS;
    if (pairRanks[at] !== rank) continue;
    const absorbed = next[at] as number;
    const following = next[absorbed] as number;
    pairRanks[absorbed] = NO_RANK;
    next[at] = following;
    if (following < length) previous[following] = at;
    parts--;
    rankPair(at);
    if (at > 0) rankPair(previous[at] as number);
  }
  return parts;
}
