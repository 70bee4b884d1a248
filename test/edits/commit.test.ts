import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { UsageError } from "../../src/base/usage-error.ts";
import { commit, whyNotWritable } from "../../src/edits/commit.ts";
import { diskStore } from "../../src/files/disk-store.ts";
import { FileTree } from "../../src/files/file-tree.ts";
import { MemoryStore } from "../../src/files/memory-store.ts";
import { relative } from "../../src/files/paths.ts";
import { folderWith, posixTest } from "../support/cli.ts";

const real = { ...fs };
const isRoot = process.getuid?.() === 0;

function write(root, changes) {
  const bytes = (text) => (text === null ? null : Buffer.from(text));
  const entries = Object.entries(changes).map(([name, [before, after]]) => [
    `${root}/${name}`,
    { before: bytes(before), after: bytes(after) },
  ]);
  commit(new Map(entries), (path) => relative(root, path));
}

/** Every entry under a folder; a folder's value is null. */
function contents(root) {
  const textOf = (path) => (fs.statSync(path).isFile() ? fs.readFileSync(path, "utf8") : null);
  const names = fs.readdirSync(root, { recursive: true });
  return Object.fromEntries(names.map((name) => [name.replaceAll("\\", "/"), textOf(`${root}/${name}`)]));
}

function intercept(name, before) {
  const spy = vi.spyOn(fs, name).mockImplementation((...args) => {
    before(...args);
    return real[name](...args);
  });
  onTestFinished(() => spy.mockRestore());
}

const START = { "a.md": "a", "b.md": "b", "c.md": "c" };
const CHANGES = { "c.md": ["c", null], "a.md": ["a", "A"], "b.md": ["b", "BB"], "x/y/new.md": [null, "new"] };

test("new files are placed first and removals last, and nothing else is left behind", () => {
  const root = folderWith(START);
  const order = [];
  intercept("renameSync", (from, to) => order.push(relative(root, from.endsWith(".tmp") ? to : from)));
  write(root, CHANGES);
  expect(order).toEqual(["x/y/new.md", "a.md", "b.md", "c.md"]);
  expect(contents(root)).toEqual({ "a.md": "A", "b.md": "BB", x: null, "x/y": null, "x/y/new.md": "new" });
});

test.each([
  ["writeFileSync", 1, "write x/y/new.md"],
  ["writeFileSync", 3, "write b.md"],
  ["renameSync", 1, "write x/y/new.md"],
  ["renameSync", 2, "write a.md"],
  ["renameSync", 3, "write b.md"],
  ["renameSync", 4, "remove c.md"],
])("a failure of %s number %i takes everything back", (name, failing, what) => {
  const root = folderWith(START);
  let calls = 0;
  intercept(name, () => {
    if (++calls === failing) throw Object.assign(new Error("no space"), { code: "ENOSPC" });
  });
  expect(() => write(root, CHANGES)).toThrow(new UsageError(`Cannot ${what}: the disk is full. Nothing was changed.`));
  expect(contents(root)).toEqual(START);
});

test("a file that cannot be put back is named", () => {
  const root = folderWith(START);
  intercept("renameSync", (_, to) => {
    if (to.endsWith("b.md")) throw new Error("the disk failed");
  });
  intercept("writeFileSync", (path) => {
    if (path.endsWith("a.md")) throw new Error("the disk failed");
  });
  expect(() => write(root, CHANGES)).toThrow("Cannot write b.md: the disk failed. These could not be put back: a.md.");
});

test.each([
  ["b.md", ["older", "B"], "it changed after it was read"],
  ["b.md", [null, "B"], "it already exists"],
  ["gone.md", ["gone", "G"], "it was removed after it was read"],
  ["b.md/config.toml", [null, "x"], "b.md is not a folder"],
  ["x/y", [null, "x"], "it is a folder"],
])("%s is refused with %j", (name, change, cause) => {
  const root = folderWith(START);
  expect(() => write(root, { ...CHANGES, [name]: change })).toThrow(`Cannot write ${name}: ${cause}. Nothing was`);
  expect(contents(root)).toEqual(START);
});

test("a file that changes while others are placed is not overwritten", () => {
  const root = folderWith(START);
  intercept("renameSync", () => real.writeFileSync(`${root}/b.md`, "theirs"));
  expect(() => write(root, CHANGES)).toThrow("b.md: it changed after it was read");
  expect(contents(root)).toEqual({ ...START, "b.md": "theirs" });
});

posixTest("the longest name is written, and a longer one is refused", () => {
  const name = "n".repeat(255);
  const root = folderWith({ [name]: "old" });
  write(root, { [name]: ["old", "new"] });
  expect(() => write(root, { [`d/${name}n`]: [null, "x"] })).toThrow("its name is too long. Nothing was changed.");
  expect(contents(root)).toEqual({ [name]: "new" });
});

posixTest("the mode, hard links and symbolic links are kept", () => {
  const root = folderWith({ ...START, "b.md": "longer", "link.md": { link: "a.md" } });
  fs.chmodSync(`${root}/a.md`, 0o750);
  fs.linkSync(`${root}/b.md`, `${root}/twin.md`);
  write(root, { "link.md": ["a", "A"], "b.md": ["longer", "B"] });
  expect(contents(root)).toEqual({ "a.md": "A", "link.md": "A", "b.md": "B", "twin.md": "B", "c.md": "c" });
  expect(fs.statSync(`${root}/a.md`).mode & 0o777).toBe(0o750);
  expect(fs.readlinkSync(`${root}/link.md`)).toBe("a.md");
});

test.runIf(isRoot)("root leaves a file with its owner", () => {
  const root = folderWith(START);
  fs.chownSync(`${root}/a.md`, 1234, 2345);
  write(root, { "a.md": ["a", "A"] });
  expect(fs.statSync(`${root}/a.md`)).toMatchObject({ uid: 1234, gid: 2345 });
  expect(contents(root)).toEqual({ ...START, "a.md": "A" });
});

posixTest("a read-only file is refused, also for root", () => {
  const root = folderWith(START);
  fs.chmodSync(`${root}/b.md`, 0o444);
  expect(() => write(root, CHANGES)).toThrow("Cannot write b.md: it is read-only. Nothing was changed.");
  expect(contents(root)).toEqual(START);
  const tree = new FileTree(diskStore, { root });
  expect(whyNotWritable(tree, `${root}/b.md`)).toBe("it is read-only");
  const edited = tree.over(new MemoryStore([[`${root}/b.md`, "B"]], tree.store));
  expect(whyNotWritable(edited, `${root}/b.md`)).toBe("it is read-only");
  expect(whyNotWritable(tree, `${root}/a.md`)).toBeUndefined();
});

posixTest("a read-only folder stops every change", () => {
  const root = folderWith({ "closed/d.md": "d" });
  fs.chmodSync(root, 0o777);
  fs.chmodSync(`${root}/closed`, 0o555);
  if (isRoot) process.seteuid(1234);
  try {
    expect(() => write(root, { "x/new.md": [null, "new"], "closed/d.md": ["d", "D"] })).toThrow(
      "Cannot write closed/d.md: there is no permission to write in its folder. Nothing was changed.",
    );
  } finally {
    if (isRoot) process.seteuid(0);
    fs.chmodSync(`${root}/closed`, 0o755);
  }
  expect(contents(root)).toEqual({ closed: null, "closed/d.md": "d" });
});

test.each([
  ["/repo/a.md", undefined],
  ["/repo/new/folder/a.md", undefined],
  ["/repo/.github/a.md", undefined],
  ["/elsewhere/a.md", "it is outside the repository"],
  ["/repo/.git/config", "it is inside .git"],
  ["/repo/out/a.md", "a link takes it outside the repository"],
  ["/repo/hooks/a.md", "a link takes it inside .git"],
  ["/repo/dangling", "it is a link that leads nowhere, into .git or out of the repository"],
  ["/repo/a.md/b.md", "a.md is not a folder"],
])("in memory, %s gives the reason: %s", (path, reason) => {
  const store = new MemoryStore([
    ["/repo/a.md", "a"],
    ["/repo/.git/hooks", { folder: true }],
    ["/elsewhere/a.md", "a"],
    ["/repo/out", { link: "/elsewhere" }],
    ["/repo/hooks", { link: ".git/hooks" }],
    ["/repo/dangling", { link: "none" }],
  ]);
  expect(whyNotWritable(new FileTree(store, { root: "/repo", home: "/home/me" }), path)).toBe(reason);
});
