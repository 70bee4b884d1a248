import { MinHeap } from "./heap";
import { NO_RANK, rankOf } from "./vocabulary";

// For the part that starts at each position of a piece: its neighbours, and the rank of it joined to the next.
let next = new StaticArray<i32>(0);
let previous = new StaticArray<i32>(0);
let pairRanks = new StaticArray<i32>(0);
/** A key is a rank and then a position, so the lowest rank comes first and the leftmost breaks a tie. */
let pairs = new MinHeap(0);

function makeRoom(length: i32): void {
  if (next.length >= length) return;
  const room = max(length, 2 * next.length);
  next = new StaticArray<i32>(room);
  previous = new StaticArray<i32>(room);
  pairRanks = new StaticArray<i32>(room);
  // Each position gives one pair at first. A merge takes one, and gives at most two.
  pairs = new MinHeap(2 * room);
}

function rankPair(piece: usize, length: i32, at: i32): void {
  const second = next[at];
  const rank = second < length ? rankOf(piece + at, next[second] - at) : NO_RANK;
  pairRanks[at] = rank;
  if (rank !== NO_RANK) pairs.push((u64(rank) << 32) | at);
}

/** How many tokens byte-pair merging leaves of one piece. The heap keeps a long piece from being quadratic. */
export function countMerged(piece: usize, length: i32): i32 {
  makeRoom(length);
  for (let at = 0; at < length; at++) {
    next[at] = at + 1;
    previous[at] = at - 1;
  }
  for (let at = 0; at < length; at++) rankPair(piece, length, at);

  let parts = length;
  while (pairs.size > 0) {
    const key = pairs.pop();
    const at = i32(key);
    if (pairRanks[at] !== i32(key >> 32)) continue;
    const absorbed = next[at];
    const following = next[absorbed];
    pairRanks[absorbed] = NO_RANK;
    next[at] = following;
    if (following < length) previous[following] = at;
    parts--;
    rankPair(piece, length, at);
    if (at > 0) rankPair(piece, length, previous[at]);
  }
  return parts;
}
