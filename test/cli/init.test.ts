import { chmodSync, existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { cli, cliWithoutRoot, posixTest, repositoryWith, writeFiles } from "../support/cli.ts";
import { lines } from "../support/text.ts";

const HOOKS = ".pre-commit-config.yaml";
const BASELINE = "agent-budget.baseline.json";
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
  expect(parse(read(root, ".github/workflows/agent-budget.yml")).on).toEqual(["pull_request", "merge_group"]);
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

test("an agent that is added later is detected", async () => {
  const root = repositoryWith({ "AGENTS.md": "Be brief.\n" });
  await cli(root, ["init"]);
  writeFiles(root, { "openclaw.json": "{}", "workspace/MEMORY.md": lines(900) });
  const { code, stdout } = await cli(root, ["--format", "json"]);
  expect(code).toBe(1);
  expect(JSON.parse(stdout).findings).toContainEqual(
    expect.objectContaining({ rule: "truncated-file", path: "workspace/MEMORY.md", agents: ["openclaw"] }),
  );
});

test("only the agents that the user names are listed", async () => {
  const root = repositoryWith({ "AGENTS.md": "Be brief.\n", "CLAUDE.md": "@AGENTS.md\n" });
  await cli(root, ["init", "--agent", "codex@0.177.3", "--agent", "cursor"]);
  const { agents } = JSON.parse(read(root, "agent-budget.config.json"));
  expect(agents).toEqual({ codex: { version: "0.177.3" }, cursor: true });
});

test.each([
  [0, false],
  [700, true],
])("a credential before %i more lines is named and never baselined", async (length, hasBaseline) => {
  const secret = "q7Zk2mV9xR4tB8nLw3Hc";
  const root = repositoryWith({ "AGENTS.md": `password: ${secret}\n${lines(length)}` });
  const { stdout } = await cli(root, ["init"]);
  expect(stdout).toContain("AGENTS.md:1: This line holds a credential");
  expect(stdout).not.toContain(secret);
  expect([existsSync(`${root}/${BASELINE}`), stdout.includes("today's 1 error")]).toEqual([hasBaseline, hasBaseline]);
  const { findings } = JSON.parse((await cli(root, ["--format", "json", "--quiet"])).stdout);
  expect(findings.map(({ rule }) => rule)).toEqual(["secret-in-prompt"]);
});

test.each([
  ["it is not valid UTF-8", Buffer.from("# café\nrepos:\n  - repo: local\n    hooks: []\n", "latin1")],
  ["200,000 lines", Buffer.from(`${"#\n".repeat(200_001)}repos:\n`)],
  ["is not valid YAML", Buffer.from("repos: [\n")],
])("a hooks file is kept, and the hook printed, with the cause: %s", async (cause, bytes) => {
  const root = repositoryWith({ "AGENTS.md": "Be brief.", [HOOKS]: bytes });
  const { stdout } = await cli(root, ["init", "--pre-commit"]);
  expect(stdout).toMatch(new RegExp(`Kept ${HOOKS} as it is, because .*${cause}[^]*- id: agent-budget`));
  expect(readFileSync(`${root}/${HOOKS}`).equals(bytes)).toBe(true);
});

posixTest("a hooks file that we may write but not read is kept", async () => {
  const root = repositoryWith({ "AGENTS.md": "Be brief.", [HOOKS]: "repos:\n" });
  chmodSync(root, 0o777);
  chmodSync(`${root}/${HOOKS}`, 0o222);
  const { stdout } = await cliWithoutRoot(root, ["init", "--pre-commit"]);
  expect(stdout).toMatch(/as it is, because it cannot be read.*- id: agent-budget/s);
  chmodSync(`${root}/${HOOKS}`, 0o644);
  expect(read(root, HOOKS)).toBe("repos:\n");
});

test("a hook that is commented out is added", async () => {
  const hooks = "repos:\n  - repo: local\n    hooks: []\n    # - id: agent-budget\n";
  const root = repositoryWith({ "AGENTS.md": "Be brief.", [HOOKS]: hooks });
  await cli(root, ["init", "--pre-commit"]);
  expect(parse(read(root, HOOKS)).repos[1].hooks).toEqual([{ id: "agent-budget" }]);
});
