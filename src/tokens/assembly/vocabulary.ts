// A slot holds a token's rank and 46 bits of its hash, in place of its bytes. That halves the table, and a look-up
// stays in one part of it. Other bytes pass for a token in fewer than one look-up in 10¹².
// biome-ignore-all lint/correctness/noPrecisionLoss: AssemblyScript has 64-bit integers.
import { DATA, SLOT_BITS } from "./data";

export const NO_RANK = -1;
/** There are fewer tokens than slots, so this covers a rank too. */
const SLOT_MASK: u64 = (1 << SLOT_BITS) - 1;

function mix(value: u64): u64 {
  const once = (value ^ (value >> 31)) * 0x9e3779b97f4a7c15;
  const twice = (once ^ (once >> 29)) * 0xd6e8feb86659fd93;
  return twice ^ (twice >> 32);
}

/** The address need be no multiple of eight, which the JavaScript copy must be told. */
function eightBytesAt(address: usize): u64 {
  return load<u64>(address, 0, 1);
}

/** It reads eight bytes at a time, and so up to seven past the end. */
function hashOf(start: usize, length: i32): u64 {
  let hash = mix(length);
  let at = start;
  let left = length;
  for (; left > 8; left -= 8, at += 8) hash = mix(hash ^ eightBytesAt(at));
  return mix(hash ^ (eightBytesAt(at) << u64(64 - 8 * left)));
}

/** The address of the slot with this hash, or of the empty one where it would go. */
function slotOf(hash: u64): usize {
  let index = hash;
  let address: usize;
  do address = DATA + 8 * usize(index++ & SLOT_MASK);
  while (load<u64>(address) !== 0 && (load<u64>(address) ^ hash) > SLOT_MASK);
  return address;
}

/** The rank of the token that has the hash of these bytes. */
export function rankOf(start: usize, length: i32): i32 {
  // A slot counts ranks from 1, so that an empty one gives NO_RANK.
  return i32(load<u64>(slotOf(hashOf(start, length))) & SLOT_MASK) - 1;
}

/** For the build. False if an earlier token has the same hash. */
export function addToken(start: usize, length: i32, rank: i32): bool {
  if (rankOf(start, length) !== NO_RANK) return false;
  const hash = hashOf(start, length);
  store<u64>(slotOf(hash), (hash & ~SLOT_MASK) | u64(rank + 1));
  return true;
}
