import { sum } from "../../base/collections.ts";
import type { Span } from "../../files/text-file.ts";
import type { Release } from "./data.ts";
import { candidatesOf, type DigestLine, digestOf, offPair } from "./digest.ts";

/** What is left of a text that is over its cap. */
export interface Remainder {
  kept: Span[];
  digest: readonly DigestLine[];
  /** What it takes from the total, markers included. */
  length: number;
}

/** The fixed characters of each marker. The numbers that it holds come on top. */
const MARKER = { long: 76, short: 15, pointer: 50, digestTitle: 30, omitted: 34, digestCounts: 49 };
/** With less room for text than this, the short marker is used. */
const LEAST_TEXT = 16;

const digits = (...values: number[]): number => sum(values, (value) => String(value).length);

function ends(text: string, head: number, tail: number): { kept: [Span, Span]; chars: number } {
  const [headEnd, tailStart] = [offPair(text, head, -1), offPair(text, text.length - tail, 1)];
  return {
    kept: [
      [0, headEnd],
      [tailStart, text.length],
    ],
    chars: headEnd + text.length - tailStart,
  };
}

function longMarker(name: string, size: number, head: number, tail: number): number {
  return MARKER.long + 2 * name.length + digits(head, tail, size) + Number(head > 0) + Number(tail > 0);
}

/** The marker comes on top of the cap, and only the total can clip the result. */
function cutLoosely(name: string, text: string, cap: number, left: number): Remainder {
  const [head, tail] = [Math.floor(0.7 * cap), Math.floor(0.2 * cap)];
  const { kept, chars } = ends(text, head, tail);
  const length = chars + longMarker(name, text.length, head, tail);
  if (length <= left) return { kept, digest: [], length };
  const [first, [start, end]] = kept;
  return { kept: [first, [start, Math.max(start, end - (length - left) - 1)]], digest: [], length: left };
}

function cutToFit(name: string, text: string, cap: number): Remainder {
  const isLong = cap - longMarker(name, text.length, 1, 1) >= LEAST_TEXT;
  const marker = (head: number, tail: number): number =>
    isLong ? longMarker(name, text.length, head, tail) : MARKER.short + digits(head, tail, text.length);
  let [head, tail] = [0, 0];
  // The marker holds the two sizes, so they depend on each other.
  for (let round = 0; round < 3; round++) {
    const room = Math.max(0, cap - marker(head, tail));
    [head, tail] = [Math.floor(0.75 * room), Math.floor(0.25 * room)];
  }
  const excess = (): number => head + tail + marker(head, tail) - cap;
  while (excess() > 0 && head + tail > 0) {
    if (tail > 0) tail = Math.max(0, tail - excess());
    else head = Math.max(0, head - excess());
  }
  if (head + tail === 0 && marker(1, 0) < cap) head = 1;
  const { kept, chars } = ends(text, head, tail);
  return { kept, digest: [], length: Math.min(cap, chars + marker(head, tail)) };
}

function cutWithDigest(text: string, cap: number): Remainder {
  let [head, tail, room] = [Math.floor(0.45 * cap), Math.floor(0.15 * cap), Math.floor(0.35 * cap)];
  const candidates = candidatesOf(text);
  let digest = digestOf(candidates, room);
  const length = (): number => {
    const parts = [
      ...ends(text, head, tail).kept.map(([start, end]) => end - start),
      MARKER.pointer,
      digest.length && MARKER.digestTitle,
      digest.length,
      digest.omitted && MARKER.omitted + digits(digest.omitted),
      MARKER.digestCounts + digits(head, digest.length, tail, text.length),
    ];
    return sum(parts, (part) => part && part + 1) - 1;
  };
  while (length() > cap && (tail > 0 || head > 1 || room > 0)) {
    const excess = length() - cap;
    if (tail > 0) tail = Math.max(0, tail - excess);
    else if (head > 1) head = Math.max(1, head - excess);
    else {
      room = Math.max(0, room - excess);
      digest = digestOf(candidates, room);
    }
  }
  return { kept: ends(text, head, tail).kept, digest: digest.lines, length: Math.min(cap, length()) };
}

/** Fits a text to the lower of its own cap and what is left of the total. Undefined if it fits whole. */
export function cutText(
  release: Release,
  name: string,
  text: string,
  fileCap: number,
  left: number,
): Remainder | undefined {
  const cap = Math.min(fileCap, left);
  if (text.length <= cap) return undefined;
  if (!release.fitsMarker) return cutLoosely(name, text, cap, left);
  return release.hasDigest && name === "AGENTS.md" ? cutWithDigest(text, cap) : cutToFit(name, text, cap);
}
