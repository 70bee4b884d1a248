import { describe, expect, test } from "vitest";
import { diskStore } from "../../src/files/disk-store.ts";
import { FileTree } from "../../src/files/file-tree.ts";
import { glob } from "../../src/files/glob.ts";
import { MemoryStore } from "../../src/files/memory-store.ts";
import { dirname, resolve } from "../../src/files/paths.ts";
import { findFiles } from "../../src/files/search.ts";
import { folderWith, posixTest } from "../support/cli.ts";
import { sessionOf } from "../support/memory.ts";

const treeOf = (files, options?) => sessionOf(files, options).tree;

describe("the boundary", () => {
  const files = {
    "~/secret.md": "private",
    ".git/config": "token",
    "out.md": { link: "../home/me/secret.md" },
    "git.md": { link: ".git/config" },
    home: { link: "/home/me" },
    "round.md": { link: "../repo/docs/a.md" },
    "docs/a.md": "inside",
  };

  test.each(["/home/me/secret.md", "/repo/out.md", "/repo/home/secret.md", "/repo/git.md", "/repo/.git/config"])(
    "%s is read only with the user's leave",
    (path) => {
      expect(treeOf(files).read(path)).toBeUndefined();
      expect(treeOf(files, { user: true }).read(path)?.text).toMatch(/private|token/);
    },
  );

  test("a backslash in a folder's name is part of that name", () => {
    const tree = new FileTree(
      new MemoryStore([
        ["/repo/..\\outside/AGENTS.md", "inside"],
        ["/outside/AGENTS.md", "private"],
      ]),
      { root: "/repo" },
    );
    const found = findFiles(tree, (name) => name === "AGENTS.md");
    expect(found.map((path) => tree.read(path)?.text)).toEqual(["inside"]);
    expect(resolve(dirname(found[0]), "docs\\a.md")).toBe("/repo/..\\outside/docs/a.md");
  });

  posixTest("a path with .. in it leads nowhere", () => {
    const folder = folderWith({ "repo/a.md": "inside", "secret.md": "private" });
    expect(new FileTree(diskStore, { root: `${folder}/repo` }).read(`${folder}/repo/../secret.md`)).toBeUndefined();
  });

  test("a link that leaves and comes back is followed", () => {
    expect(treeOf(files).read("/repo/round.md")?.text).toBe("inside");
  });

  test("a glob stays inside", () => {
    expect(glob(treeOf(files), "../**/*.md", "/repo/docs")).toEqual(["/repo/docs/a.md", "/repo/round.md"]);
    expect(glob(treeOf(files), "/home/me/*", "/repo")).toEqual([]);
  });
});

test("a loop of links is no file, and the tree says why", () => {
  const tree = treeOf({ a: { link: "b" }, b: { link: "a" } });
  expect(tree.read("/repo/a")).toBeUndefined();
  expect(tree.refused.get("/repo/a")).toContain("loop");
});

test("paths are shown from the root, or from home", () => {
  const { show } = treeOf({}, { user: true });
  expect(["/repo", "/repo/a/b", "/home/me/.codex", "/repository"].map(show)).toEqual([
    ".",
    "a/b",
    "~/.codex",
    "/repository",
  ]);
});

test("the search follows .gitignore files and skips other repositories, but ignored files can still be read", () => {
  const tree = treeOf({
    ".gitignore": "\uFEFFbuild/\r\n*.local.md\r\n",
    "a.md": "",
    "a.local.md": "ignored",
    "build/b.md": "",
    "node_modules/c/c.md": "",
    "pkg/.gitignore": "!keep.local.md\n",
    "pkg/keep.local.md": "",
    "submodule/.git": "gitdir: elsewhere",
    "submodule/d.md": "",
  });
  expect(findFiles(tree, (name) => name.endsWith(".md"))).toEqual(["/repo/a.md", "/repo/pkg/keep.local.md"]);
  expect(tree.read("/repo/a.local.md")?.text).toBe("ignored");
});

describe("a tree with edited files", () => {
  const files = { "a.md": "old", "link.md": { link: "a.md" }, "out.md": { link: "/etc/passwd" }, "docs/b.md": "b" };
  const edited = (changes) => {
    const tree = treeOf(files);
    for (const name of [...Object.keys(files), "docs/new.md"]) tree.read(`/repo/${name}`);
    const overlay = Object.entries(changes).map(([name, text]) => [`/repo/${name}`, text && Buffer.from(text)]);
    return tree.over(tree.store.withFiles(overlay));
  };

  test("gives the new text through a link, and notes for itself what it refuses", () => {
    const tree = edited({ "a.md": "new" });
    expect([...tree.refused]).toEqual([]);
    expect([tree.read("/repo/link.md")?.text, tree.read("/repo/out.md")]).toEqual(["new", undefined]);
    expect([...tree.refused]).toEqual([["/repo/out.md", "it links outside the repository"]]);
  });

  test("sees a new file, a removed one and a file in place of a link", () => {
    expect(edited({ "a.md": "new", "docs/new.md": "here" }).read("/repo/docs/new.md")?.text).toBe("here");
    expect(edited({ "a.md": null }).exists("/repo/link.md")).toBe(false);
    expect(edited({ "link.md": "own" }).realPath("/repo/link.md")).toBe("/repo/link.md");
  });
});
