// The build gives SQLite this module in place of `node:fs`, so that it has no way to write, create or delete a file.
import fs from "node:fs";

export { accessSync, constants, readFileSync } from "node:fs";

/** Stands for a write-ahead log that does not exist, which SQLite would create. */
const EMPTY_FILE = 2 ** 31 - 1;

let total = 0;

/** All that SQLite has read so far, from any file. */
export const bytesRead = (): number => total;

export function openSync(path: string): number {
  return path.endsWith("-wal") && !fs.existsSync(path) ? EMPTY_FILE : fs.openSync(path, "r");
}

export function readSync(file: number, into: Uint8Array, offset: number, length: number, position: bigint): number {
  const count = file === EMPTY_FILE ? 0 : fs.readSync(file, into, offset, length, position);
  total += count;
  return count;
}

export function fstatSync(file: number): { size: number } {
  return file === EMPTY_FILE ? { size: 0 } : fs.fstatSync(file);
}

export function closeSync(file: number): void {
  if (file !== EMPTY_FILE) fs.closeSync(file);
}

/** The library's lock is a folder beside the database. The agents' own SQLite would not heed it. */
export function mkdirSync(): void {}
export function rmdirSync(): void {}
