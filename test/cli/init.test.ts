import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { cli, repositoryWith, writeFiles } from "../support/cli.ts";
import { lines } from "../support/text.ts";

const read = (root: string, name: string) => readFileSync(`${root}/${name}`, "utf8");

test("writes budgets that hold today and catch real growth, and no baseline without errors", async () => {
  const root = repositoryWith({ "AGENTS.md": lines(100), "CLAUDE.md": "@AGENTS.md" });
  expect((await cli(root, ["init"])).stdout).toContain("for Codex and Claude Code");
  expect(JSON.parse(read(root, "agent-budget.config.json"))).toEqual({ version: 1, budget: expect.any(Object) });
  expect(existsSync(`${root}/agent-budget.baseline.json`)).toBe(false);
  writeFiles(root, { "AGENTS.md": lines(105) });
  expect((await cli(root, [])).code).toBe(0);
  writeFiles(root, { "AGENTS.md": lines(130) });
  expect((await cli(root, [])).stdout).toContain("[over-budget]");
});

test("a repository with errors passes at once, through a baseline", async () => {
  const root = repositoryWith({ "AGENTS.md": lines(700) });
  await cli(root, ["init"]);
  expect((await cli(root, [])).code).toBe(0);
});

test("adds the workflow and the hook, and overwrites nothing", async () => {
  const hooks = "# ours\r\nrepos:\r\n-   repo: local\r\n    hooks: []";
  const root = repositoryWith({
    "AGENTS.md": "Be brief.",
    "agent-budget.config.json": "{}",
    ".pre-commit-config.yaml": hooks,
  });
  const args = ["init", "--github", "--pre-commit"];
  expect((await cli(root, args)).stdout).toContain("Kept agent-budget.config.json");
  const added = read(root, ".pre-commit-config.yaml");
  expect(added.startsWith(hooks)).toBe(true);
  expect(parse(added).repos[1].hooks).toEqual([{ id: "agent-budget" }]);
  expect(parse(read(root, ".github/workflows/agent-budget.yml")).on).toBe("pull_request");
  expect((await cli(root, args)).stdout.match(/^Kept/gm)).toHaveLength(3);
  expect([read(root, "agent-budget.config.json"), read(root, ".pre-commit-config.yaml")]).toEqual(["{}", added]);
});

test("prints the hook where it cannot be added at the end", async () => {
  const hooks = "repos: []\nfail_fast: true\n";
  const root = repositoryWith({ "AGENTS.md": "Be brief.", ".pre-commit-config.yaml": hooks });
  expect((await cli(root, ["init", "--pre-commit"])).stdout).toContain("- id: agent-budget");
  expect(read(root, ".pre-commit-config.yaml")).toBe(hooks);
});

test("with no agent it writes nothing", async () => {
  const root = repositoryWith();
  expect((await cli(root, ["init"])).code).toBe(2);
  expect(existsSync(`${root}/agent-budget.config.json`)).toBe(false);
});
