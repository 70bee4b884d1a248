import { piecesOf } from "./file-pieces.ts";
import type { Skipped } from "./log.ts";
import { isRow, type Row } from "./row.ts";
import { DatabaseError, readTable, tablesOf } from "./sqlite.ts";
import { sizeOf } from "./walk.ts";

const MAGIC = "SQLite format 3\0";
const NOT_JSON = "it is not a JSON object";

export interface TableReader {
  table: string;
  /** What follows SELECT. */
  columns: string;
  /** Returns a reason if the row had to be skipped. */
  onRow(row: Row): string | undefined;
}

export interface DatabaseReader {
  agent: string;
  onRead(bytes: number): void;
  /** Without one of these tables, the database is not in a form that we know. */
  needsOneOf: readonly string[];
  /** Read in this order, where they exist. No other table is touched. */
  tables: readonly TableReader[];
}

/** Hands on the object that a column holds as JSON. Text comes out of SQLite sooner if it is cast to a blob. */
export function withJson(value: unknown, onObject: (object: Row) => string | undefined): string | undefined {
  let object: unknown;
  try {
    const isBytes = value instanceof Uint8Array;
    object = JSON.parse(String(isBytes ? Buffer.from(value.buffer, value.byteOffset, value.length) : value));
  } catch {
    return NOT_JSON;
  }
  return isRow(object) ? onObject(object) : NOT_JSON;
}

/** By its start, since a user may give a copy any name. False if it cannot be read. */
export function isDatabase(path: string): boolean {
  try {
    const [start] = piecesOf(path);
    return start?.toString("latin1", 0, MAGIC.length) === MAGIC;
  } catch {
    return false;
  }
}

/** Streams the rows of a database's tables, and returns what it had to skip. Progress adds up to the file's size. */
export function readTables(path: string, { agent, needsOneOf, tables, ...reader }: DatabaseReader): Skipped[] {
  const skipped: Skipped[] = [];
  const faults = new Map<string, number>();
  const note = (reason: string | undefined, rows = 1): unknown =>
    reason && faults.set(reason, (faults.get(reason) ?? 0) + rows);
  const attempt = (read: () => void): void => {
    try {
      read();
    } catch (error) {
      if (!(error instanceof DatabaseError)) throw error;
      if (skipped.length === 0) skipped.push({ agent, path, reason: error.message });
    }
  };
  let left = sizeOf(path);
  const onRead = (bytes: number): void => {
    reader.onRead(Math.min(bytes, left));
    left = Math.max(0, left - bytes);
  };
  const onDamagedRows = (count: number): unknown => note("it lies in a damaged part of the database", count);

  attempt(() => {
    const present = tablesOf(path);
    if (!needsOneOf.some((table) => present.has(table))) throw new DatabaseError(`it has no ${needsOneOf[0]} table`);
    for (const { table, columns, onRow } of tables.filter(({ table }) => present.has(table)))
      attempt(() => {
        for (const row of readTable(path, table, { columns, onRead, onDamagedRows })) note(onRow(row));
      });
  });
  onRead(left);
  for (const [reason, rows] of faults) skipped.push({ agent, path, reason, rows });
  return skipped;
}
