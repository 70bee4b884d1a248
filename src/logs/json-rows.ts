import { SAVED_AS_UTF16 } from "../parse/node.ts";
import { piecesOf, reasonOf, Unreadable } from "./file-pieces.ts";
import { LineSplitter } from "./line-splitter.ts";
import type { Skipped } from "./log.ts";
import { isRow, type Row } from "./row.ts";
import { decompressChunks } from "./zstd.ts";

const HEAD_BYTES = 384;
const [SPACE, CLOSING_BRACE] = [0x20, 0x7d];
const BOM = "\xef\xbb\xbf";
const ZSTD_MAGIC = "\x28\xb5\x2f\xfd";

const NOT_JSON = "it is cut short or is not JSON";
const TOO_LONG = "it is too long to read";

type Outcome = string | undefined | readonly (string | undefined)[];

export interface RowReader {
  agent: string;
  /** Given the bytes just read from the disk. */
  onRead?(bytes: number): void;
  /** Spares the parsing of a row that does not matter. `head` is its start, and `holds` searches all of it. */
  ignores?(head: string, holds: (text: string) => boolean): boolean;
  /** Returns why the row, or each row in it, had to be skipped. In a row of many megabytes, long strings arrive cut. */
  onRow(row: Row): Outcome;
  /** Ends the reading early. */
  isDone?(): boolean;
}

function* textOf(path: string, onRead: RowReader["onRead"]): Generator<Buffer> {
  const pieces = piecesOf(path, onRead);
  for (const first of pieces) {
    const all = (function* () {
      yield first;
      yield* pieces;
    })();
    yield* first.toString("latin1", 0, 4) === ZSTD_MAGIC ? decompressChunks(all) : all;
  }
}

function parse(text: string): unknown {
  try {
    // trimStart also drops the BOM of a file that was joined to another.
    return JSON.parse(text.trimStart());
  } catch {
    return undefined;
  }
}

/**
 * Streams the objects of a JSONL file, or of one indented JSON document, and returns what it had to skip.
 * The file may be zstd, and a list stands for its items. It never throws.
 */
export function readRows(path: string, reader: RowReader): Skipped[] {
  const faults = new Map<string, number>();
  const note = (outcome: Outcome): void => {
    if (typeof outcome === "string") faults.set(outcome, (faults.get(outcome) ?? 0) + 1);
    else outcome?.forEach(note);
  };
  const lines = new LineSplitter((bytes, start, lineEnd) => {
    if (!bytes) return note(TOO_LONG);
    let end = lineEnd;
    while (end > start && (bytes[end - 1] as number) <= SPACE) end--;
    if (end === start || reader.isDone?.()) return;
    if (reader.ignores && bytes[end - 1] === CLOSING_BRACE) {
      const head = bytes.toString("latin1", start, Math.min(end, start + HEAD_BYTES));
      if (reader.ignores(head, (text) => bytes.subarray(start, end).includes(text))) return;
    }
    const value = parse(bytes.toString("utf8", start, end));
    if (isRow(value)) note(reader.onRow(value));
    else if (Array.isArray(value)) for (const item of value) note(isRow(item) ? reader.onRow(item) : undefined);
    else if (value === undefined) note(NOT_JSON);
  });

  const skipped: Skipped[] = [];
  try {
    let isDocument: boolean | undefined;
    for (let piece of textOf(path, reader.onRead)) {
      if (isDocument === undefined) {
        const start = piece.toString("latin1", 0, 16);
        if (/^(?:\xff\xfe|\xfe\xff)/.test(start)) throw new Unreadable(SAVED_AS_UTF16);
        if (start.startsWith(BOM)) piece = piece.subarray(BOM.length);
        isDocument = /^\s*(?:\[\s*\n|\{\s*\n\s*")/.test(piece.toString("latin1", 0, 64));
      }
      if (isDocument) lines.extend(piece);
      else lines.push(piece);
      if (reader.isDone?.()) break;
    }
    lines.endLine();
  } catch (error) {
    skipped.push({ agent: reader.agent, path, reason: reasonOf(error) });
  }
  lines.close();
  for (const [reason, rows] of faults) skipped.push({ agent: reader.agent, path, reason, rows });
  return skipped;
}
