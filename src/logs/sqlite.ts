// A database is read in place and without a lock, so its agent never waits for us. In return, a batch of rows
// is read again if the agent rewrote the file meanwhile.
import { closeSync, existsSync, openSync, readSync, realpathSync, statSync } from "node:fs";
import type { Database } from "node-sqlite3-wasm";
import { lazyLibrary } from "../base/built.ts";
import type { Row } from "./row.ts";
import type * as Library from "./sqlite-library.ts";

const sqlite = lazyLibrary<typeof Library>("sqlite");

const BATCH_BYTES = 2 * 1024 * 1024;
const BATCH_ROWS = 2000;
const ATTEMPTS = 100;
const DAMAGED_ROWS_IN_A_RUN = 10_000;
const WAL_HEADER_BYTES = 32;

const DAMAGED = "it is damaged";
const LOCKED = "it is locked by a write that has not finished";
const REASONS: readonly (readonly [RegExp, string])[] = [
  [/^file is not a database/, "it is not a SQLite database"],
  [/malformed/, DAMAGED],
  [/^no such (?:table|column)/, "its tables are not laid out as expected"],
  [/^(?:attempt to write|database is locked)/, LOCKED],
  [/^ENOENT/, "it does not exist"],
  [/^(?:EACCES|EPERM|Could not open)/, "we may not read it"],
];

/** Its message ends the sentence "It was skipped because …", and quotes nothing from the database. */
export class DatabaseError extends Error {}

export interface TableOptions {
  /** What follows SELECT. The default is every column. */
  columns?: string;
  onRead?: (bytes: number) => void;
  /** Told how many rows a damaged page hides. Without it, damage is an error. */
  onDamagedRows?: (count: number) => void;
}

function reasonFor(error: unknown): string {
  const message = error instanceof Error ? error.message : "";
  return REASONS.find(([pattern]) => pattern.test(message))?.[1] ?? "it could not be read";
}

function walHeader(path: string): string {
  if (!existsSync(path)) return "";
  const header = Buffer.alloc(WAL_HEADER_BYTES);
  const file = openSync(path, "r");
  try {
    return header.toString("hex", 0, readSync(file, header));
  } finally {
    closeSync(file);
  }
}

/** Changes when pages are overwritten: by a checkpoint, or as the write-ahead log starts again. An append leaves it. */
function versionOf(path: string): string {
  const { ino, size, mtimeNs } = statSync(path, { bigint: true });
  return `${ino} ${size} ${mtimeNs} ${walHeader(`${path}-wal`)}`;
}

class Connection {
  private database: Database | undefined;
  private version = "";
  private readonly path: string;

  constructor(path: string) {
    this.path = path;
  }

  /** The result of `read` on a state that was really committed. It is told how often it has been tried before. */
  consistently<Result>(read: (database: Database, attempt: number) => Result): Result {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      try {
        const result = read(this.database ?? this.open(), attempt);
        if (this.isCurrent()) return result;
      } catch (error) {
        if (this.isCurrent()) throw new DatabaseError(reasonFor(error));
      }
      this.close();
    }
    throw new DatabaseError("it kept changing while it was read");
  }

  close(): void {
    this.database?.close();
    this.database = undefined;
  }

  private open(): Database {
    this.version = versionOf(this.path);
    // The write-ahead log lies beside the file itself, not beside a link to it.
    this.database = new (sqlite().Database)(realpathSync(this.path), { readOnly: true });
    // Only so does SQLite read a write-ahead log without shared memory.
    this.database.exec("PRAGMA locking_mode = exclusive");
    return this.database;
  }

  private isCurrent(): boolean {
    try {
      return versionOf(this.path) === this.version;
    } catch (error) {
      throw new DatabaseError(reasonFor(error));
    }
  }
}

/** Throws a `DatabaseError` if the file cannot be read. */
export function tablesOf(path: string): Set<string> {
  const rows = readTable(path, "sqlite_master", { columns: "type, name" });
  return new Set([...rows].filter(({ type }) => type === "table").map(({ name }) => String(name)));
}

interface Batch {
  rows: Row[];
  bytes: number;
  end: "full" | "last" | "damaged";
}

function readBatch(database: Database, query: string, from: number, maxBytes: number): Batch {
  const statement = database.prepare(query);
  const { bytesRead } = sqlite();
  const start = bytesRead();
  const rows: Row[] = [];
  const ending = (end: Batch["end"]): Batch => ({ rows, bytes: bytesRead() - start, end });
  try {
    for (const row of statement.iterate(from))
      if (rows.push(row) === BATCH_ROWS || bytesRead() - start > maxBytes) return ending("full");
    return ending("last");
  } catch (error) {
    if (reasonFor(error) !== DAMAGED) throw error;
    return ending("damaged");
  } finally {
    try {
      statement.finalize();
    } catch {
      // It repeats the error of the last step.
    }
  }
}

/**
 * A table's rows in the order of their `rowid`, which each row also holds. Those still in the write-ahead log are
 * included. Throws a `DatabaseError` if the file or the table cannot be read.
 */
export function* readTable(path: string, table: string, options: TableOptions = {}): Generator<Row> {
  const { columns = "*", onRead, onDamagedRows } = options;
  const query = `SELECT rowid AS rowid, ${columns} FROM "${table}" WHERE rowid >= ? ORDER BY rowid`;
  const connection = new Connection(path);
  let from = 0;
  let damaged = 0;
  try {
    for (;;) {
      // A shorter batch is likelier to fit between two checkpoints.
      const { rows, bytes, end } = connection.consistently((database, attempt) =>
        readBatch(database, query, from, BATCH_BYTES / 2 ** attempt),
      );
      onRead?.(bytes);
      yield* rows;
      const last = rows.at(-1);
      from = Number(last?.rowid ?? Math.max(from, 1)) + 1;
      if (!last && end === "damaged") {
        if (!onDamagedRows || ++damaged > DAMAGED_ROWS_IN_A_RUN) throw new DatabaseError(DAMAGED);
        continue;
      }
      if (damaged > 0) onDamagedRows?.(damaged);
      damaged = 0;
      if (end === "last") return;
    }
  } finally {
    connection.close();
  }
}
