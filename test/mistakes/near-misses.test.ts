import { describe, expect, test } from "vitest";
import { lint } from "../support/memory.ts";
import { mistakeTable } from "../support/mistakes.ts";
import { skill } from "../support/text.ts";

const SKILL = skill("ship", "Ships a release.");
const KIT = { "kit/.claude-plugin/plugin.json": { name: "kit" } };

describe.each([
  ["claude-code", ".claude"],
  ["codex", ".agents"],
  ["gemini-cli", ".gemini"],
  ["copilot", ".github"],
  ["pi", ".pi"],
])("%s", (agent, folder) => {
  mistakeTable(agent, {
    "the folder of skills is named in the singular": {
      files: { [`${folder}/skill/ship/SKILL.md`]: SKILL },
      finds: [`${folder}/skill/ship/SKILL.md:1 warning unread-file`],
      says: [`${folder}/skills`],
    },
  });
});

describe.each([
  ["codex", ".codex", "AGENTS.md"],
  ["gemini-cli", ".gemini", "GEMINI.md"],
  ["opencode", ".opencode", "AGENTS.md"],
])("%s", (agent, folder, main) => {
  const page = `${folder}/rules/style.md`;
  mistakeTable(agent, {
    "it has no folder of rules": {
      files: { [main]: "Be brief.\n", [page]: "Use tabs.\n" },
      finds: [`${page}:1 warning unread-file`],
    },
    "the instructions point to the rules": {
      files: { [main]: `Read ${folder}/rules before you edit.\n`, [page]: "Use tabs.\n" },
      finds: [],
    },
  });
});

mistakeTable("opencode", {
  "OpenCode reads the singular folder": { files: { ".opencode/skill/ship/SKILL.md": SKILL }, finds: [] },
});

mistakeTable("codex", {
  "a subagent is written in Markdown": {
    files: { ".codex/agents/ship.md": SKILL, ".codex/agents/README.md": "Our subagents.\n" },
    finds: [".codex/agents/ship.md:1 warning unread-file"],
    says: ["ship.toml"],
  },
});

mistakeTable("claude-code", {
  "skills are set aside": {
    files: { ".claude/skills/archive/ship/SKILL.md": SKILL, ...KIT, "kit/skills/drafts/ship/SKILL.md": SKILL },
    finds: [],
  },
  "a command with no frontmatter is in the singular folder": {
    files: { ".claude/command/go.md": "Run the tests.\n" },
    finds: [".claude/command/go.md:1 warning unread-file"],
  },
  "a plugin has a CLAUDE.md": {
    files: { ...KIT, "kit/CLAUDE.md": "Use tabs.\n" },
    finds: ["kit/CLAUDE.md:1 warning unread-file"],
  },
  "a plugin's whole repository is copied in": {
    files: {
      ...KIT,
      "kit/.claude-plugin/marketplace.json": {
        name: "shop",
        owner: { name: "team" },
        plugins: [{ name: "kit", source: "./" }],
      },
      "kit/CLAUDE.md": "Use tabs.\n",
    },
    finds: [],
  },
  "a plugin's parts have other agents' names": {
    files: { ...KIT, "kit/hooks.json": { hooks: {} }, "kit/mcp.json": { mcpServers: {} }, "kit/agent/ship.md": SKILL },
    finds: ["hooks.json", "mcp.json", "agent/ship.md"].map((name) => `kit/${name}:1 warning unread-file`),
    says: ["hooks/hooks.json", ".mcp.json"],
  },
  "those parts are for another agent": {
    files: { ...KIT, "kit/.cursor-plugin/plugin.json": { name: "kit" }, "kit/mcp.json": { mcpServers: {} } },
    finds: [],
  },
});

mistakeTable("gemini-cli", {
  "an extension shares its subagents with Claude Code": {
    files: {
      ...KIT,
      "kit/gemini-extension.json": { name: "kit", version: "1.0.0" },
      "kit/agents/ship.md": "---\nname: ship\ndescription: Ships.\ntools: [Bash]\n---\nShip.\n",
    },
    finds: ["kit/agents/ship.md:4 error invalid-frontmatter"],
    says: ["change the copy"],
  },
});

mistakeTable("hermes", {
  "many descriptions over a short cap are one finding": {
    files: Object.fromEntries(
      ["a", "b", "c"].map((name) => [`.hermes/skills/${name}/SKILL.md`, skill(name, `Does ${name} well. `.repeat(8))]),
    ),
    finds: [".hermes/skills/a/SKILL.md:3 warning truncated-description"],
    says: ["3 descriptions", "a, b and c"],
  },
});

test("quoting a description is offered once", () => {
  const files = { ".claude/skills/a/SKILL.md": "---\nname: a\ndescription: Reviews PR #N for you.\n---\nReview.\n" };
  const [finding] = lint(files, { agents: ["claude-code"] }).findings;
  expect(finding.remedies.map(({ text }) => text)).toEqual(["Quote the value on line 3."]);
});

test("removing a byte order mark is offered once", () => {
  const [finding] = lint({ "kit/.codex-plugin/plugin.json": '\uFEFF{"name":"kit"}' }, { agents: ["codex"] }).findings;
  expect(finding.remedies.map(({ text }) => text)).toEqual(["Remove the byte order mark."]);
});
