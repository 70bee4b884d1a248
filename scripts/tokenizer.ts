import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { build } from "esbuild";
import o200k from "js-tiktoken/ranks/o200k_base";
import { DIGIT, LEAD, LOWER, NEWLINE, SPACE, SYMBOL, UPPER } from "../src/tokens/assembly/class-bits.ts";
import { type Counter, emptyCounter, tablesOf } from "../src/tokens/counter.ts";

const LAST_CODE_POINT = 0x10ffff;

/** In a process of its own, since tsx takes seconds to load a compiler. */
const runNode = (...args: string[]): Promise<{ stdout: string }> => promisify(execFile)(process.execPath, args);

async function compileCounter(): Promise<void> {
  const source = ["src/tokens/assembly/index.ts", "--outFile", "dist/o200k.wasm", "-O3"];
  // No garbage collector, no checks of bounds, and so nothing to import.
  const bare = ["--runtime", "stub", "--uncheckedBehavior", "always", "--use", "abort="];
  await runNode("node_modules/assemblyscript/bin/asc.js", ...source, ...bare);
}

/** For where WebAssembly cannot run. Binaryen is the back end of AssemblyScript's compiler. */
async function translateCounter(): Promise<void> {
  const { stdout } = await runNode("node_modules/binaryen/bin/wasm2js", "dist/o200k.wasm", "-O", "--all-features");
  await build({ stdin: { contents: stdout }, format: "cjs", minify: true, outfile: "dist/lib/o200k.cjs" });
}

function classOf(character: string): number {
  if (/\s/.test(character)) return /[\r\n]/.test(character) ? SPACE | NEWLINE : SPACE | LEAD;
  if (!/[\p{L}\p{M}\p{N}]/u.test(character)) return SYMBOL | LEAD;
  if (/[\p{Lo}\p{Lm}]/u.test(character)) return UPPER | LOWER;
  if (/\p{Ll}/u.test(character)) return LOWER;
  if (/\p{M}/u.test(character)) return UPPER | LOWER | SYMBOL | LEAD;
  return /\p{N}/u.test(character) ? DIGIT : UPPER;
}

function addClasses({ memory, RANGES, MOST_RANGES }: Counter): void {
  const ranges: number[] = [];
  for (let point = 0, last = 0; point <= LAST_CODE_POINT; point++) {
    const kind = classOf(String.fromCodePoint(point));
    if (kind !== last) ranges.push((point << 8) | kind);
    last = kind;
  }
  new Uint32Array(memory.buffer, RANGES.value, MOST_RANGES.value).fill(0xffffffff).set(ranges);
}

function addVocabulary(counter: Counter): void {
  // One line: a marker, the first rank (0), then each token in base64.
  for (const [rank, token] of o200k.bpe_ranks.trim().split(" ").slice(2).entries()) {
    const address = counter.roomFor(token.length);
    const length = Buffer.from(counter.memory.buffer, address).write(token, "base64");
    if (!counter.addToken(address, length, rank)) throw new Error(`Token ${rank} has the hash of an earlier one.`);
  }
}

/** Writes the token counter and its tables into `dist/`. */
export async function buildTokenizer(): Promise<void> {
  await compileCounter();
  await translateCounter();
  const counter = emptyCounter();
  addClasses(counter);
  addVocabulary(counter);
  writeFileSync("dist/o200k.bin", tablesOf(counter));
}
