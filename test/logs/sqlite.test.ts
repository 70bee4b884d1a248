import { copyFileSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readTable } from "../../src/logs/sqlite.ts";
import { readTables } from "../../src/logs/sqlite-rows.ts";
import { decompress, decompressChunks } from "../../src/logs/zstd.ts";
import { folderWith, posixTest } from "../support/cli.ts";
import { openForWriting, stateOf, writeDatabase, zstdFrame } from "../support/databases.ts";

const PAGE = 4096;
const numbersIn = (path) => [...readTable(path, "t")].map(({ n }) => n);
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

function writerWith(count, folder = folderWith()) {
  const path = join(folder, "a.db");
  const writer = openForWriting(path);
  writer.exec(`PRAGMA wal_autocheckpoint = 0; CREATE TABLE t (n, text);
    WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < ${count})
    INSERT INTO t SELECT n, hex(zeroblob(100)) FROM c`);
  return { folder, path, writer };
}

function read(path) {
  const numbers = [];
  const tables = [{ table: "t", columns: "n", onRow: ({ n }) => void numbers.push(n) }];
  const skipped = readTables(path, { agent: "a", onRead() {}, needsOneOf: ["t"], tables });
  return { numbers, skipped: skipped.map(({ reason, rows }) => ({ reason, rows })) };
}

test("reads the committed rows of the write-ahead log, and changes nothing", () => {
  const { folder, path, writer } = writerWith(3);
  writer.exec("BEGIN; INSERT INTO t VALUES (4, zeroblob(4000000))");
  const before = stateOf(folder);
  expect(numbersIn(path)).toEqual([1, 2, 3]);
  expect(stateOf(folder)).toEqual(before);
  writer.close();
});

test("makes no write-ahead log where there is none", () => {
  const folder = folderWith();
  const path = writeDatabase(join(folder, "a.db"), { t: [{ n: 1 }] });
  const before = stateOf(folder);
  expect(numbersIn(path)).toEqual([1]);
  expect(stateOf(folder)).toEqual(before);
});

test("leaves out a commit that is cut short", () => {
  const { path, writer } = writerWith(2);
  writer.exec("INSERT INTO t VALUES (3, '')");
  const copy = join(folderWith(), "copy.db");
  copyFileSync(path, copy);
  writeFileSync(`${copy}-wal`, readFileSync(`${path}-wal`).subarray(0, -100));
  writer.close();
  expect(numbersIn(copy)).toEqual([1, 2]);
});

posixTest("finds the write-ahead log of a linked database", () => {
  const { path, writer } = writerWith(2);
  const link = join(folderWith(), "link.db");
  symlinkSync(path, link);
  expect(numbersIn(link)).toEqual([1, 2]);
  writer.close();
});

test.each([
  ["a checkpoint", ""],
  ["a new write-ahead log", "PRAGMA wal_checkpoint(PASSIVE)"],
])("gives each row once although %s moves the pages", (_, beforehand) => {
  const { path, writer } = writerWith(5000);
  if (beforehand) writer.exec(beforehand);
  const numbers = [];
  for (const { n } of readTable(path, "t")) {
    numbers.push(n);
    if (n !== 1) continue;
    if (!beforehand) writer.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    writer.exec("UPDATE t SET text = text || text");
  }
  writer.close();
  expect(numbers).toEqual(upTo(5000));
});

test("a damaged page costs its rows, with their count", () => {
  const { path, writer } = writerWith(500);
  writer.close();
  writeFileSync(path, readFileSync(path).fill(0xff, 9 * PAGE, 10 * PAGE));
  const { numbers, skipped } = read(path);
  expect(numbers.at(-1)).toBe(500);
  expect(numbers.length).toBeGreaterThan(470);
  expect(skipped).toEqual([{ reason: "it lies in a damaged part of the database", rows: 500 - numbers.length }]);
});

test.each([
  ["it is not a SQLite database", (path) => writeFileSync(path, "secret ".repeat(200))],
  ["it is damaged", (path) => writeFileSync(path, readFileSync(path).subarray(0, 3 * PAGE))],
  ["it has no t table", (path) => writeFileSync(path, "")],
])("a file is skipped because %s", (reason, spoil) => {
  const { path, writer } = writerWith(500);
  writer.close();
  spoil(path);
  expect(read(path)).toEqual({ numbers: [], skipped: [{ reason }] });
  expect(read(`${path}.gone`).skipped).toEqual([{ reason: "it does not exist" }]);
});

test("zstd is decoded across frames and chunks, up to a fault", () => {
  const bytes = Buffer.concat([zstdFrame("one ".repeat(9)), zstdFrame("two ".repeat(9))]);
  const byteByByte = (whole) => [...whole].map((byte) => Uint8Array.of(byte));
  expect(Buffer.concat([...decompressChunks(byteByByte(bytes))])).toEqual(decompress(bytes));
  let text = "";
  expect(() => {
    for (const chunk of decompressChunks([bytes.subarray(0, -2)])) text += chunk;
  }).toThrow();
  expect(text).toBe("one ".repeat(9));
});
