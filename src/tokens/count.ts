import { cached, sum } from "../base/collections.ts";
import { LIMITS } from "../base/limits.ts";
import { countAfresh } from "./counter.ts";

/** Bounds what a long-lived program that uses the library keeps. */
const MAX_REMEMBERED_TEXTS = 100_000;
const SHORT_TEXT = 100;

const SAMPLES = 32;
const SAMPLE_LENGTH = 2000;

let counts = new Map<string, number>();
let earlierCounts = new Map<string, number>();

function countOnce(text: string): number {
  return text === "" ? 0 : cached(counts, text, () => earlierCounts.get(text) ?? countAfresh(text));
}

/** Forgets the texts that were not counted since the last call, such as each state of a file that is being typed. */
export function forgetUnusedCounts(): void {
  [earlierCounts, counts] = [counts, new Map()];
}

/** The start of the last line with text, if no piece can run across it; else 0. */
function lastLineStart(text: string): number {
  const start = text.lastIndexOf("\n", text.trimEnd().length - 1) + 1;
  return /[^\s/]/.test(text.charAt(start)) ? start : 0;
}

/** Scales up the count of evenly spread samples. */
function estimate(text: string): number {
  const step = text.length / SAMPLES;
  const samples = Array.from({ length: SAMPLES }, (_, index) => text.slice(index * step, index * step + SAMPLE_LENGTH));
  return Math.round((sum(samples, countAfresh) * step) / SAMPLE_LENGTH);
}

/** The exact o200k count, with special tokens as plain text. A text is counted once however many prompts hold it. */
export function countTokens(text: string): number {
  if (text.length > LIMITS.countedCharacters) return estimate(text);
  if (counts.size >= MAX_REMEMBERED_TEXTS) counts.clear();
  // Agents differ in how they trim a file, so all but its last line is counted, and remembered, on its own.
  const lastLine = text.length > SHORT_TEXT ? lastLineStart(text) : 0;
  return countOnce(text.slice(0, lastLine)) + countOnce(text.slice(lastLine));
}
