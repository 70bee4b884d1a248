import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { builtPath, lazyLibrary } from "../base/built.ts";
import { once } from "../base/collections.ts";

/** Node's types leave this global out. */
declare const WebAssembly: {
  Module: new (code: Uint8Array) => object;
  Instance: new (module: object) => { exports: Counter };
};

/** What `assembly/index.ts` exports. An address is an offset into `memory`, whose buffer is replaced when it grows. */
export interface Counter extends Record<"DATA" | "DATA_SIZE" | "RANGES" | "MOST_RANGES", { value: number }> {
  memory: { buffer: ArrayBuffer };
  roomFor(length: number): number;
  count(length: number): number;
  addToken(address: number, length: number, rank: number): number;
}

/** The compiled counter, whose tables are still empty. */
export function emptyCounter(): Counter {
  const code = readFileSync(builtPath("o200k.wasm"));
  try {
    return new WebAssembly.Instance(new WebAssembly.Module(code)).exports;
  } catch {
    // WebAssembly reserves 10 GB of addresses, which `ulimit -v` can forbid, and `node --jitless` has none.
    return lazyLibrary<Counter>("o200k")();
  }
}

export function tablesOf({ memory, DATA, DATA_SIZE }: Counter): Uint8Array {
  return new Uint8Array(memory.buffer, DATA.value, DATA_SIZE.value);
}

const loadCounter = once((): Counter => {
  const counter = emptyCounter();
  const tables = openSync(builtPath("o200k.bin"), "r");
  readSync(tables, tablesOf(counter));
  closeSync(tables);
  return counter;
});

export function countAfresh(text: string): number {
  const counter = loadCounter();
  const length = Buffer.byteLength(text);
  const address = counter.roomFor(length);
  Buffer.from(counter.memory.buffer, address, length).write(text);
  return counter.count(length);
}
