import { readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { cli, commitFiles, git, repositoryWith, writeFiles } from "../support/cli.ts";
import { lines } from "../support/text.ts";

async function rulesFound(root: string, ...args: string[]) {
  const { stdout } = await cli(root, ["lint", "--format", "json", ...args]);
  return JSON.parse(stdout).findings.map(({ rule }) => rule);
}

async function baselineOf(root: string) {
  await cli(root, ["--update-baseline"]);
  return readFileSync(`${root}/agent-budget.baseline.json`, "utf8");
}

const SMALL = { "AGENTS.md": lines(5) };
const CUT = { "AGENTS.md": lines(700) };

test("before the first commit, all that is staged is new", async () => {
  const root = repositoryWith(CUT);
  git(root, "add", "-A");
  expect(await rulesFound(root, "--staged", "--base", "HEAD")).toEqual(["truncated-file"]);
});

test("during a merge, what the base brings is not new", async () => {
  const root = commitFiles(repositoryWith(SMALL));
  git(root, "checkout", "-qb", "trunk");
  commitFiles(root, CUT);
  git(root, "checkout", "-qb", "topic", "HEAD~");
  git(root, "merge", "--no-ff", "--no-commit", "trunk");
  expect(await rulesFound(root, "--staged", "--base", "trunk")).toEqual([]);
});

test("an index with a conflict is not judged by one of its sides", async () => {
  const root = commitFiles(repositoryWith(SMALL));
  git(root, "checkout", "-qb", "trunk");
  commitFiles(root, { "AGENTS.md": "Theirs\n" });
  git(root, "checkout", "-qb", "topic", "HEAD~");
  commitFiles(root, { "AGENTS.md": "Ours\n" });
  git(root, "read-tree", "-m", "HEAD~", "HEAD", "trunk");
  expect(await cli(root, ["--staged"])).toMatchObject({ code: 2, stderr: expect.stringContaining("merge conflict") });
});

test("a renamed start folder is no growth", async () => {
  const config = { "agent-budget.config.json": '{"budget": {"growth": 100}}' };
  const root = commitFiles(repositoryWith({ ...SMALL, ...config, "api/AGENTS.md": lines(200, "api") }));
  git(root, "mv", "api", "新 service");
  expect(await rulesFound(root, "--base", "HEAD")).toEqual([]);
});

test("line ends that a checkout converted make nothing worse, and change no baseline", async () => {
  const root = commitFiles(repositoryWith(CUT));
  const baseline = await baselineOf(root);
  git(root, "config", "core.autocrlf", "true");
  writeFiles(root, { "AGENTS.md": lines(700).replaceAll("\n", "\r\n") });
  expect(await baselineOf(root)).toBe(baseline);
  rmSync(`${root}/agent-budget.baseline.json`);
  writeFiles(root, { "AGENTS.md": lines(699).replaceAll("\n", "\r\n") });
  expect(await rulesFound(root, "--base", "HEAD")).toEqual([]);
});

test("a file that only this clone ignores is neither new nor in the baseline", async () => {
  const root = commitFiles(repositoryWith(SMALL));
  writeFiles(root, { "AGENTS.override.md": lines(700), ".git/info/exclude": "AGENTS.override.md\n" });
  expect(await rulesFound(root, "--base", "HEAD")).toEqual([]);
  expect(JSON.parse(await baselineOf(root)).findings).toEqual([]);
});

test("line ends that a commit changed can cut a file", async () => {
  const root = commitFiles(repositoryWith({ "AGENTS.md": lines(650) }));
  git(root, "config", "core.autocrlf", "false");
  commitFiles(root, { "AGENTS.md": lines(650).replaceAll("\n", "\r\n") });
  expect(await rulesFound(root, "--base", "HEAD~")).toEqual(["truncated-file"]);
});

test("a lock file that is broken in the base does not stop the change that removes it", async () => {
  const servers = { ".mcp.json": '{"mcpServers": {"a": {"command": "a"}}}' };
  const root = commitFiles(repositoryWith({ ...SMALL, ...servers, "agent-budget.lock.json": "{" }));
  git(root, "rm", "-q", "agent-budget.lock.json");
  expect(await rulesFound(root, "--base", "HEAD")).toEqual([]);
});

test.each([
  ["NEAR_LIMIT", ["truncated-file", "unused-suppression"]],
  ["truncated-file -- size > cap", []],
])("the comment to disable %s", async (words, expected) => {
  const root = repositoryWith({ "AGENTS.md": `<!-- agent-budget-disable ${words} -->\n${lines(700)}` });
  expect(await rulesFound(root)).toEqual(expected);
});
