import { closeSync, mkdirSync, openSync, readFileSync, writeSync } from "node:fs";
import { dirname } from "node:path";

/** Real code and prose, with their quotes and line ends, to cut the conversations from. */
const CORPUS = ["src/config/schema.ts", "docs/architecture.md", "src/parse/secrets.ts", "package-lock.json"]
  .map((path) => readFileSync(path, "utf8").slice(0, 20_000))
  .join("\n")
  .repeat(12);

let seed = 1;
/** The same numbers on every run. */
export function random(): number {
  seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0;
  return seed / 2 ** 32;
}

export const between = (least: number, most: number): number => least + Math.floor(random() * (most - least + 1));

export function hex(length: number): string {
  let digits = "";
  while (digits.length < length) digits += between(2 ** 20, 2 ** 24 - 1).toString(16);
  return digits.slice(0, length);
}

export const uuid = (): string => [8, 4, 4, 4, 12].map(hex).join("-");

export function text(length: number): string {
  const start = between(0, CORPUS.length - length);
  return CORPUS.slice(start, start + length);
}

/** Most results are short, and most bytes are in the long ones. */
export function toolResult(): string {
  const roll = random();
  return text(
    roll < 0.7 ? between(50, 1000) : roll < 0.97 ? between(1000, 6000) : between(6000, roll < 0.999 ? 40_000 : 500_000),
  );
}

/** What the generated logs hold, which the command must find. */
export const written = { files: 0, bytes: 0, requests: 0, input: 0, cacheRead: 0, cacheWrite: 0, output: 0 };

export interface Counts {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

/** One session's file, with its clock and its growing prompt. */
export class LogWriter {
  bytes = 0;
  readonly #file: number;
  #time: number;
  #prompt = 0;

  constructor(path: string) {
    mkdirSync(dirname(path), { recursive: true });
    this.#file = openSync(path, "w");
    this.#time = Date.UTC(2026, 10, between(1, 30), between(0, 23));
    written.files++;
  }

  now(): string {
    this.#time += between(100, 2000);
    return new Date(this.#time).toISOString();
  }

  write(row: object): void {
    this.bytes += writeSync(this.#file, `${JSON.stringify(row)}\n`);
  }

  request(): Counts {
    if (this.#prompt > 160_000) this.#prompt = 0;
    const cacheRead = random() < 0.02 ? 0 : this.#prompt;
    this.#prompt += this.#prompt === 0 ? 20_000 : between(100, 2000);
    const counts = { input: between(1, 9), cacheRead, cacheWrite: this.#prompt - cacheRead, output: between(50, 900) };
    written.requests++;
    for (const key of Object.keys(counts) as (keyof Counts)[]) written[key] += counts[key];
    return counts;
  }

  close(): void {
    written.bytes += this.bytes;
    closeSync(this.#file);
  }
}
