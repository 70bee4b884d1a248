import { basename, resolve } from "node:path";
import { cached } from "../base/collections.ts";
import { reasonOf } from "./file-pieces.ts";
import { readRows } from "./json-rows.ts";
import type { LogReader, Skipped } from "./log.ts";
import { READERS } from "./readers/index.ts";
import { DatabaseError, tablesOf } from "./sqlite.ts";
import { isDatabase } from "./sqlite-rows.ts";
import { filesBelow, isFolder } from "./walk.ts";

/** The agent of a file that no reader takes. */
const NO_AGENT = "unknown";
const LINES = /\.(?:jsonl|ndjson)(?:\.|$)/i;
/** These lie among an agent's logs, but most of them are something else. */
const OTHER_DATA = /\.(?:json|db|sqlite3?|zst|log)$/i;

export interface Assignment {
  /** The absolute paths that each reader takes. */
  paths: Map<LogReader, string[]>;
  skipped: Skipped[];
}

function readerOfLines(path: string): LogReader | string {
  let reader: LogReader | undefined;
  let hasRows = false;
  const [fault] = readRows(path, {
    agent: NO_AGENT,
    onRow: (row) => {
      hasRows = true;
      reader ??= READERS.find((each) => each.recognizes?.(row));
      return undefined;
    },
    isDone: () => reader !== undefined,
  });
  if (reader) return reader;
  if (fault && fault.rows === undefined) return fault.reason;
  if (hasRows) return "it is no log of an agent that we read, and holds no API response with token counts";
  return fault ? "it is neither JSON lines nor a SQLite database" : "it has no rows";
}

/** The reader that takes a file, or why none does. */
function readerOf(path: string): LogReader | string {
  try {
    if (!isDatabase(path)) return READERS.find((each) => each.claims?.(path)) ?? readerOfLines(path);
    const tables = tablesOf(path);
    const reader = READERS.find((each) => each.tables?.some((table) => tables.has(table)));
    return reader ?? "it is a database of no agent that we read";
  } catch (error) {
    return error instanceof DatabaseError ? error.message : reasonOf(error);
  }
}

/** Finds the reader of each file that a user names, and of each log in a folder, by what the file holds. */
export function assignReaders(given: readonly string[]): Assignment {
  const { paths, skipped }: Assignment = { paths: new Map(), skipped: [] };
  const readers = new Map<string, LogReader | string>();
  const assign = (path: string, mustBeLog: boolean): boolean => {
    const isNew = !readers.has(path);
    const reader = cached(readers, path, () => readerOf(path));
    if (isNew && typeof reader !== "string") cached(paths, reader, () => []).push(path);
    else if (isNew && typeof reader === "string" && mustBeLog) skipped.push({ agent: NO_AGENT, path, reason: reader });
    return mustBeLog || typeof reader !== "string";
  };

  for (const path of given.map((each) => resolve(each))) {
    if (!isFolder(path)) assign(path, true);
    else {
      const files = filesBelow([path], (name) => LINES.test(name) || OTHER_DATA.test(name));
      const logs = files.filter((file) => assign(file, !OTHER_DATA.test(file) || LINES.test(basename(file))));
      if (logs.length === 0) skipped.push({ agent: NO_AGENT, path, reason: "it is a folder with no logs in it" });
    }
  }
  return { paths, skipped };
}
