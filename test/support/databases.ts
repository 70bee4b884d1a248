import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import sqlite from "node-sqlite3-wasm";

/** A connection that writes, as an agent's does. Its rows stay in the write-ahead log until a checkpoint. */
export function openForWriting(path: string) {
  mkdirSync(dirname(path), { recursive: true });
  const database = new sqlite.Database(path);
  database.exec("PRAGMA locking_mode = exclusive; PRAGMA journal_mode = wal; PRAGMA synchronous = off");
  return database;
}

/** Each table has the columns of its rows. An object is stored as JSON. */
export function writeDatabase(path: string, tables: Record<string, Record<string, unknown>[]>) {
  const database = openForWriting(path);
  const stored = (value) => (value?.constructor === Object ? JSON.stringify(value) : (value ?? null));
  for (const [table, rows] of Object.entries(tables)) {
    const columns = [...new Set(rows.flatMap(Object.keys))];
    database.exec(`CREATE TABLE ${table} (${columns})`);
    for (const row of rows)
      database.run(
        `INSERT INTO ${table} VALUES (${columns.map(() => "?")})`,
        columns.map((column) => stored(row[column])),
      );
  }
  database.close();
  return path;
}

/** Differs after any change to a folder or to what is in it. */
export function stateOf(folder: string) {
  return [".", ...readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()].map((name) => {
    const stats = statSync(join(folder, name));
    return [name, stats.mtimeMs, stats.isFile() && readFileSync(join(folder, name), "base64")];
  });
}

/** A zstd frame with one uncompressed block of under 64 KiB. Node 20 has no encoder. */
export function zstdFrame(text: string) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x30, 0, 0, 0]);
  header.writeUIntLE((Buffer.byteLength(text) << 3) | 1, 6, 3);
  return Buffer.concat([header, Buffer.from(text)]);
}
