import { expect, test } from "vitest";
import { diskStore } from "../../src/files/disk-store.ts";
import { FileTree } from "../../src/files/file-tree.ts";
import { uncomparedSubmodules } from "../../src/files/git-submodules.ts";
import { cli, commitFiles, folderWith, git, repositoryWith } from "../support/cli.ts";
import { lines } from "../support/text.ts";

const LOCAL = ["-c", "protocol.file.allow=always"];

/** The last commit moves the submodule `rules`, and with it the text that CLAUDE.md imports. */
function moved() {
  const rules = commitFiles(repositoryWith({ "docs/team.md": lines(5) }));
  const config = '{"budget": {"growth": 100}}';
  const root = repositoryWith({ "CLAUDE.md": "@rules/docs/team.md\n", "agent-budget.config.json": config });
  git(root, ...LOCAL, "submodule", "add", `file://${rules}`, "rules");
  commitFiles(root);
  commitFiles(rules, { "docs/team.md": lines(100) });
  git(root, ...LOCAL, "submodule", "update", "--remote");
  return commitFiles(root);
}

function cloneOf(root, ...flags) {
  const clone = folderWith();
  git(clone, ...LOCAL, "clone", "-q", ...flags, `file://${root}`, ".");
  return clone;
}

function uncompared(root, base, isStaged = false) {
  const disk = new FileTree(diskStore, { root });
  return uncomparedSubmodules(disk, git(root, "rev-parse", base), isStaged).map(disk.show);
}

async function rulesFound(root, ...args) {
  const { stdout } = await cli(root, ["lint", "--format", "json", ...args]);
  return JSON.parse(stdout).findings.map(({ rule }) => rule);
}

test("a moved submodule is read at the base's commit", async () => {
  const root = moved();
  expect(await rulesFound(root, "--base", "HEAD~")).toEqual(["over-budget"]);
  expect(await rulesFound(root, "--base", "HEAD")).toEqual([]);
  expect(uncompared(root, "HEAD~")).toEqual([]);
});

test("a checkout left at the base's commit is uncompared, unless the index is judged", async () => {
  const root = moved();
  git(`${root}/rules`, "checkout", "-q", "HEAD~");
  expect(uncompared(root, "HEAD~")).toEqual(["rules"]);
  expect(uncompared(root, "HEAD~", true)).toEqual([]);
  expect(await rulesFound(root, "--staged", "--base", "HEAD~")).toEqual(["over-budget"]);
});

test.each([
  ["is not checked out", []],
  ["lacks the earlier commit", ["--recurse-submodules", "--shallow-submodules"]],
])("a submodule that %s is uncompared, if it moved", (_, flags) => {
  const clone = cloneOf(moved(), ...flags);
  expect(uncompared(clone, "HEAD~")).toEqual(["rules"]);
  expect(uncompared(clone, "HEAD")).toEqual([]);
});

test("a removed submodule is uncompared", () => {
  const root = moved();
  git(root, "rm", "-q", "rules");
  expect(uncompared(root, "HEAD")).toEqual(["rules"]);
});
