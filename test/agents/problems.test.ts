import { describe, expect, test } from "vitest";
import { AGENTS } from "../../src/agents/index.ts";
import { countTokens } from "../../src/tokens/count.ts";
import { modelOf, withFields } from "../support/documented.ts";
import { absolute, lint } from "../support/memory.ts";
import { modelled } from "../support/modelled.ts";
import { openclawHome, openclawModel, rates } from "../support/openclaw.ts";
import { lines } from "../support/text.ts";

const started = (id, files, options) => modelled(AGENTS.find((agent) => agent.id === id))(files, options);
const SKILL = "---\nname: a\ndescription: Does a job.\n---\nText.\n";

test.each([
  ["project_doc_max_bytes", { "AGENTS.md": lines(3), ".codex/config.toml": "project_doc_max_bytes = 0" }, "AGENTS.md"],
  ["bootstrapMaxChars", openclawHome({ bootstrapMaxChars: 0 }), "openclaw.json"],
  ["bootstrapTotalMaxChars", openclawHome({ bootstrapTotalMaxChars: 0 }), "openclaw.json"],
  ...["maxSkillsPromptChars", "maxSkillsInPrompt"].map((key) => [
    key,
    openclawHome({}, { "skills/a/SKILL.md": SKILL }, { skills: { limits: { [key]: 0 } } }),
    "workspace/skills/a/SKILL.md",
  ]),
  ...["skillListingBudgetFraction", "skillListingMaxDescChars"].map((key) => [
    key,
    { ".claude/skills/a/SKILL.md": SKILL, ".claude/settings.json": { [key]: 0 } },
    ".claude/settings.json",
  ]),
])("a %s of 0 does not pass", (key, files, path) => {
  const serious = lint(files).findings.filter(({ severity }) => severity !== "info");
  expect(serious.filter(({ message, help }) => `${message} ${help}`.includes(key))).toMatchObject([{ path }]);
});

test.each(["SOUL.md", "bot/SOUL.md"])("%s alone means OpenClaw", (path) => {
  expect(lint({ [path]: "Be kind.\n" }).prompts.map(({ agent }) => agent)).toEqual(["openclaw"]);
});

test.each([
  ["cursor", ".cursor/rules/a.mdc", "globs"],
  ["copilot", ".github/instructions/a.instructions.md", "applyTo"],
])("%s says where a rule's scope is written", (id, path, key) => {
  const agent = AGENTS.find((each) => each.id === id);
  const { sources } = modelOf(agent, { [path]: withFields(`${key}: scr/**/*.ts`) }, { profile: "VS Code" });
  expect(sources.at(-1).trigger.scope).toEqual({
    at: { path: absolute(path), line: 2, column: 1 },
    patterns: ["scr/**/*.ts"],
  });
});

describe("a problem with a figure has a size", () => {
  const BODY = lines(20).trim();
  const tokens = { value: countTokens(BODY), unit: "token" };
  test.each([
    ["a rule with another agent's key", "claude-code", { ".claude/rules/a.md": `---\nglobs: src/**\n---\n${BODY}` }],
    [
      "a rule's import",
      "claude-code",
      { ".claude/rules/a.md": "---\npaths: src/**\n---\n@../b.md", ".claude/b.md": BODY },
    ],
    ["alwaysApply", "cursor", { ".cursor/rules/a.mdc": `---\nglobs: src/**\nalwaysApply: true\n---\n${BODY}` }],
    ["a stray match", "opencode", { "opencode.json": { instructions: ["**/a.md"] }, "node_modules/x/a.md": BODY }],
  ])("%s", (_, id, files) => {
    expect(started(id, files).problems).toMatchObject([{ kind: "unscoped-rule", size: tokens }]);
  });

  test("sections that are cut after compaction", () => {
    const settings = { compaction: { postCompactionSections: ["A"] }, contextLimits: { postCompactionMaxChars: 100 } };
    const { problems } = started("openclaw", openclawHome(settings, { "AGENTS.md": `## A\n${"x".repeat(245)}` }));
    expect(problems).toMatchObject([{ size: { value: 150, unit: "character" } }]);
  });
});

describe("remedies", () => {
  test.each([
    ["codex", { "~/.codex/config.toml": 'profile = "fast"' }],
    ["openclaw", openclawHome({ bootstrapMaxChars: 500, bootstrapMaxChar: 900 })],
    ["openclaw", openclawModel("openai/gpt-6-astra", { cost: rates(10) })],
  ])("%s leaves it to the author to throw a value away", (id, files) => {
    const [{ remedy }] = started(id, files, { user: true }).problems;
    expect(remedy).toEqual({ text: expect.stringMatching(/^Remove /) });
  });

  test("a subfolder without settings is not sent to the root's personal file", () => {
    const files = { "pkg/CLAUDE.md": "Be brief.", ".claude/skills/a/SKILL.md": SKILL };
    const { settings, budgets } = started("claude-code", files, { cwd: "pkg", model: "claude-sonnet-4-6" });
    const caveat = expect.stringContaining("start folder's own .claude/settings.json");
    expect(settings.thinking.remedy).toEqual({ text: 'Set effortLevel to "medium".', caveat });
    const { raisedBy } = budgets.find(({ covers }) => covers === "listing");
    expect([raisedBy.target, raisedBy.caveat]).toEqual([undefined, caveat]);
  });

  test("OpenCode's names the file that it edits", () => {
    const files = { "AGENTS.md": "Be brief.", "CLAUDE.md": "Be kind.", "opencode.jsonc": "{}" };
    expect(started("opencode", files).passedOver[0].remedy).toMatchObject({
      text: 'Add "CLAUDE.md" to "instructions" in opencode.jsonc.',
      edits: [{ path: absolute("opencode.jsonc") }],
    });
  });
});
