import { sum } from "../base/collections.ts";
import { LIMITS } from "../base/limits.ts";
import { countAfresh } from "./counter.ts";

/** Bounds what a long-lived program that uses the library keeps. */
const MAX_REMEMBERED_TEXTS = 100_000;

const SAMPLES = 32;
const SAMPLE_LENGTH = 2000;

let counts = new Map<string, number>();
let earlierCounts = new Map<string, number>();

function countOnce(text: string, count: (text: string) => number): number {
  let tokens = counts.get(text);
  if (tokens === undefined) {
    tokens = earlierCounts.get(text) ?? count(text);
    counts.set(text, tokens);
  }
  return tokens;
}

/** Agents trim and cut a file each in their own way, so its sections are remembered apart. No token spans two. */
const sectionEnd = (text: string, start: number): number => text.indexOf("\n#", start) + 1 || text.length;

function countBySection(text: string): number {
  let tokens = 0;
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = sectionEnd(text, start);
    tokens += countOnce(text.slice(start, end), countAfresh);
  }
  return tokens;
}

/** Forgets the texts that were not counted since the last call, such as each state of a file that is being typed. */
export function forgetUnusedCounts(): void {
  [earlierCounts, counts] = [counts, new Map()];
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
  return countOnce(text, countBySection);
}

/** Whether a text has more than so many tokens. A token takes at least a byte, so the end of a text is seldom counted. */
export function hasMoreTokens(text: string, most: number): boolean {
  if (text.length > LIMITS.countedCharacters) return estimate(text) > most;
  let bound = Buffer.byteLength(text);
  for (let start = 0, end = 0; start < text.length && bound > most; start = end) {
    end = sectionEnd(text, start);
    const section = text.slice(start, end);
    bound += countTokens(section) - Buffer.byteLength(section);
  }
  return bound > most;
}
