import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { cli, git, repositoryWith, writeFiles } from "./support/cli.ts";
import { briefly, lint, linted } from "./support/memory.ts";
import { openclawHome } from "./support/openclaw.ts";
import { lines } from "./support/text.ts";

const CODEX = { ".codex/config.toml": "" };
const CUT = { ...CODEX, "AGENTS.md": lines(700) };
const IMPORTED = { "AGENTS.md": lines(3), "CLAUDE.md": "@AGENTS.md\n", ".claude/settings.json": "{}" };
const DISABLE = "<!-- agent-budget-disable -->\n";

async function printed(cwd: string, ...args: string[]) {
  const { code, stdout } = await cli(cwd, args);
  return { code, text: stdout.replace(/\s+/g, " ") };
}

function commitAll(cwd: string) {
  git(cwd, "add", "-A");
  git(cwd, "commit", "-qm", "Change");
  return cwd;
}

test("a faster heartbeat is worse, with both figures", () => {
  const every = (time: string) => openclawHome({ model: "anthropic/claude-opus-4-6", heartbeat: { every: time } });
  const { findings } = lint(every("5m"), { before: every("6h") });
  expect(findings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/was \$9\.30 a month, and is now \$670/),
  ]);
});

describe("a commit that takes text from an agent", () => {
  const HOOK = ["lint", "--staged", "--quiet"];

  test.each([
    ["an edit", { "CLAUDE.md": "Be brief.\n" }],
    ["a new file", { ".claude/settings.local.json": '{ "claudeMdExcludes": ["**/AGENTS.md"] }' }],
  ])("by %s fails the hook and --base, and the next commit passes", async (_, files) => {
    const cwd = commitAll(repositoryWith(IMPORTED));
    writeFiles(cwd, files);
    git(cwd, "add", "-Af");
    const failure = { code: 1, text: expect.stringContaining("lines 1-3 never reach Claude Code [newly-lost-text]") };
    expect(await printed(cwd, ...HOOK)).toEqual(failure);
    expect(await printed(cwd, "lint", "--base", "main")).toEqual(failure);
    writeFiles(commitAll(cwd), { "a.ts": "" });
    git(cwd, "add", "-A");
    expect(await printed(cwd, ...HOOK)).toEqual({ code: 0, text: "" });
  });

  test("gets the same tried remedy from the hook as from --base, and no check of growth", async () => {
    const scoped = { ".claude/rules/a.md": "---\npaths: src/**\n---\nBe neat.\n", "src/a.ts": "" };
    const cwd = commitAll(
      repositoryWith({ ...IMPORTED, ...scoped, "agent-budget.config.json": '{ "budget": { "growth": 5 } }' }),
    );
    writeFiles(cwd, { "CLAUDE.md": lines(20, "own") });
    git(cwd, "add", "-A");
    const errorsOf = async (...flags: string[]) =>
      JSON.parse((await cli(cwd, ["lint", "--quiet", "--format", "json", ...flags])).stdout).findings.filter(
        ({ severity }) => severity === "error",
      );
    const [[lost, ...others], [againstBase, growth]] = [await errorsOf("--staged"), await errorsOf("--base", "main")];
    expect([lost.rule, others, growth.rule]).toEqual(["newly-lost-text", [], "over-budget"]);
    expect(lost.remedies[0].effect).toEqual(againstBase.remedies[0].effect);
  });

  test("does not fail the merge that brings it to another branch", async () => {
    const cwd = commitAll(repositoryWith(IMPORTED));
    git(cwd, "branch", "topic");
    writeFiles(cwd, { "CLAUDE.md": "Be brief.\n" });
    git(commitAll(cwd), "checkout", "-q", "topic");
    git(cwd, "merge", "--no-ff", "--no-commit", "main");
    expect(await printed(cwd, ...HOOK)).toEqual({ code: 0, text: "" });
  });

  test("gets no advice about the same loss", () => {
    const before = { ...IMPORTED, ...CODEX };
    const after = { ...before, ".claude/settings.json": { claudeMdExcludes: ["**/AGENTS.md"] } };
    expect(briefly(after, { before })).toEqual(["AGENTS.md:1 error newly-lost-text"]);
  });
});

describe("the last lines tell of", () => {
  test.each([
    [
      "a named file that nothing checked",
      { ...CODEX, "notes/a/SKILL.md": "Hi.\n" },
      ["notes/a/SKILL.md"],
      "notes/a/SKILL.md was not checked",
    ],
    ["errors outside the paths", { ...CUT, "src/a.ts": "" }, ["src"], "1 error outside these paths"],
    ["skipped folders", { ...CODEX, "packages/templates/AGENTS.md": lines(700) }, [], "Skipped 1 folder"],
    ["findings that comments hide", { ...CODEX, "AGENTS.md": DISABLE + lines(700) }, [], "hidden by comments"],
    [
      "an agent that the config leaves out",
      { ...CODEX, "openclaw.json": "{}", "agent-budget.config.json": '{ "agents": { "codex": true } }' },
      [],
      "Not checked: OpenClaw",
    ],
  ])("%s", async (_, files, paths, words) => {
    expect(await printed(repositoryWith(files), "lint", ...paths)).toEqual({
      code: 0,
      text: expect.stringContaining(words),
    });
  });
});

test.each([
  ["a comment", { "AGENTS.md": DISABLE + lines(50) }],
  ["a looser budget", { "agent-budget.config.json": { budget: { file: 9000 } } }],
  ["a rule turned off", { "agent-budget.config.json": { budget: { file: 100 }, rules: { "over-budget": "off" } } }],
])("a change that hides its own error with %s says so", (_, files) => {
  const before = { ...CODEX, "AGENTS.md": lines(3), "agent-budget.config.json": { budget: { file: 100 } } };
  const { findings, base } = linted({ ...before, "AGENTS.md": lines(50), ...files }, { before });
  expect([findings, base.hiddenErrors]).toEqual([[], 1]);
});

describe("init", () => {
  test("leaves detection on for agents that come later", async () => {
    const cwd = repositoryWith({ "CLAUDE.md": "Be brief.\n" });
    await cli(cwd, ["init"]);
    writeFiles(cwd, { "openclaw.json": "{}", "workspace/MEMORY.md": lines(700) });
    expect(await printed(cwd, "lint")).toEqual({ code: 1, text: expect.stringContaining("never reach OpenClaw") });
  });

  test("names a credential, and does not accept it with the other errors", async () => {
    const token = `ghp_${"k3Vq8ZxT1mNc7RbW4yHs9LdF2gJp6UaE5oXi"}`;
    const cwd = repositoryWith({ ...CODEX, "AGENTS.md": `Use ${token}.\n${lines(700)}` });
    expect((await printed(cwd, "init")).text).toContain("AGENTS.md:1: This line holds a GitHub token");
    expect(existsSync(`${cwd}/agent-budget.baseline.json`)).toBe(true);
    const { findings } = JSON.parse((await cli(cwd, ["lint", "--format", "json"])).stdout);
    expect(findings.map(({ rule }) => rule)).toEqual(["secret-in-prompt"]);
  });
});

test("a file that is lost in one start folder names that folder", () => {
  const { findings } = lint({ "AGENTS.md": lines(3), "tool/CLAUDE.md": "Be brief.\n" }, { agents: ["claude-code"] });
  expect(findings.map(({ message }) => message)).toEqual([
    expect.stringContaining("never reaches Claude Code when started in tool"),
  ]);
});

describe("--strict", () => {
  const SHADOWED = {
    ".codex/config.toml": 'model_reasoning_effort = "xhigh"\n',
    "AGENTS.md": lines(3),
    "CLAUDE.md": "Be brief.\n",
  };

  test("makes an error of each finding that loses text, and of no other", async () => {
    expect(briefly(SHADOWED, { strict: true })).toEqual([
      "CLAUDE.md:1 error uneven-agents",
      "AGENTS.md:1 error shadowed-file",
      ".codex/config.toml:1 warning thinking-high",
    ]);
    const cwd = repositoryWith(SHADOWED);
    expect([(await cli(cwd, ["lint"])).code, (await cli(cwd, ["lint", "--strict"])).code]).toEqual([0, 1]);
  });

  test("passes where all text reaches all agents", () => {
    expect(briefly({ ...IMPORTED, ...CODEX }, { strict: true })).toEqual([]);
  });

  test("does not blame a change for what the base already lost", () => {
    expect(briefly({ ...SHADOWED, "a.ts": "" }, { strict: true, before: SHADOWED })).toEqual([]);
  });
});

describe("one loss under --base is one finding", () => {
  const RULE = ".claude/rules/a.md";
  const scoped = (pattern: string) => ({ [RULE]: `---\npaths: ${pattern}\n---\n${lines(3)}`, "src/a.ts": "" });
  const always = `---\nalwaysApply: true\n---\n${lines(3)}`;

  test.each([
    [
      "AGENTS.md:1",
      { "AGENTS.md": lines(3) },
      { "AGENTS.md": lines(3), "AGENTS.override.md": "Hi.\n" },
      "remove that file",
    ],
    [".cursor/rules/a.md:4", { ".cursor/rules/a.mdc": always }, { ".cursor/rules/a.md": always }, "Rename it to a.mdc"],
    [`${RULE}:4`, scoped("src/**"), scoped("scr/**"), "Correct the pattern"],
    [
      "CLAUDE.md:3",
      { "CLAUDE.md": "Hi.\n\nBe neat.\n" },
      { "CLAUDE.md": "Hi.\n<!-- a\nBe neat.\n<!-- b -->\n" },
      "-->",
    ],
  ])("at %s, with the remedy for its cause", (place, before, after, remedy) => {
    expect(briefly(after, { before })).toEqual([`${place} error newly-lost-text`]);
    expect(lint(after, { before }).findings[0].remedies[0].text).toContain(remedy);
  });

  test("and another loss in that file keeps its own", () => {
    const after = { "CLAUDE.md": "@gone.md\n\n<!--\nBe neat.\n-->\n" };
    expect(briefly(after, { before: { "CLAUDE.md": "Be neat.\n" } })).toEqual([
      "CLAUDE.md:4 error newly-lost-text",
      "CLAUDE.md:1 warning broken-import",
    ]);
  });
});
