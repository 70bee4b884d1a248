import { expect, test } from "vitest";
import { report } from "../support/memory.ts";
import { mistakeTable } from "../support/mistakes.ts";
import { lines, skill } from "../support/text.ts";

const SETTINGS = ".claude/settings.json";
const USER = "~/.claude/settings.json";
const RULE = ".claude/rules/api.md";
const SKILL = ".claude/skills/mail/SKILL.md";
const SUBAGENT = ".claude/agents/review.md";
const MEMORY = "~/.claude/projects/-repo/memory/MEMORY.md";

const brief = { "CLAUDE.md": "Be brief.\n" };
const settings = (value: object, files = {}) => ({ ...brief, [SETTINGS]: JSON.stringify(value), ...files });
const importing = (line: string, target: string) => ({ "CLAUDE.md": `${line}\n`, [target]: "Use tabs.\n" });
const headed = (path: string, yaml: string) => ({ ...brief, [path]: `---\n${yaml}\n---\n${lines(3)}` });
const hook = (command: string) => ({ hooks: { SessionStart: [{ hooks: [{ type: "command", command }] }] } });
const server = (entry: object) => ({
  ...brief,
  ".mcp.json": JSON.stringify({ mcpServers: { db: { command: "db-server", ...entry } } }),
});
const tools = (length: number, description: string) => ({
  db: {
    tools: Array.from({ length }, (_, index) => ({
      name: `tool_${index}`,
      description,
      inputSchema: { type: "object" },
    })),
  },
});
const numbered = (length: number, entry: (name: string) => string[]) =>
  Object.fromEntries(Array.from({ length }, (_, index) => entry(`task-${index + 10}`)));
const prose = (name: string, length: number) => `Use for ${name} work. `.repeat(length).slice(0, length).trim();
const monorepo = { ...importing("@docs/style.md", "docs/style.md"), "pkg/CLAUDE.md": "Be brief.\n" };

mistakeTable("claude-code", {
  "one short file": { files: brief, finds: [] },
  "AGENTS.md beside CLAUDE.md": {
    files: { ...brief, "AGENTS.md": lines(5) },
    finds: ["AGENTS.md:1 warning shadowed-file"],
  },
  "AGENTS.md beside a private file": {
    files: { "CLAUDE.local.md": "Be brief.\n", "AGENTS.md": lines(5) },
    finds: ["AGENTS.md:1 warning shadowed-file"],
  },
  "AGENTS.md imported": { files: importing("@AGENTS.md", "AGENTS.md"), finds: [] },
  "AGENTS.md linked": { files: { "CLAUDE.md": { link: "AGENTS.md" }, "AGENTS.md": lines(5) }, finds: [] },

  "a missing import": { files: { "CLAUDE.md": "@docs/style.md\n" }, finds: ["CLAUDE.md:1 warning broken-import"] },
  "a fifth hop": {
    files: {
      "CLAUDE.md": "@a.md\n",
      "a.md": "@b.md\n",
      "b.md": "@c.md\n",
      "c.md": "@d.md\n",
      "d.md": "@e.md\n",
      "e.md": "Use tabs.\n",
    },
    finds: ["d.md:1 warning broken-import"],
  },
  "an .mdc import": { files: importing("@style.mdc", "style.mdc"), finds: ["CLAUDE.md:1 warning broken-import"] },
  "an .mdx import": { files: importing("@style.mdx", "style.mdx"), finds: ["CLAUDE.md:1 warning broken-import"] },
  "an import before a Chinese full stop": {
    files: importing("见 @style.md。", "style.md"),
    finds: ["CLAUDE.md:1 warning broken-import"],
  },
  "an import that starts in Chinese": {
    files: importing("@说明.md", "说明.md"),
    finds: ["CLAUDE.md:1 warning broken-import"],
  },
  "an import in brackets": {
    files: importing("Style (@style.md)", "style.md"),
    finds: ["CLAUDE.md:1 warning broken-import"],
  },
  "a handle and a package name": { files: { "CLAUDE.md": "Ask @maintainers about @scope/pkg first.\n" }, finds: [] },

  "a root import, for which a package only needs approval": { files: monorepo, finds: [] },
  "root settings, from a package": {
    files: settings({ effortLevel: "low" }, { "pkg/CLAUDE.md": "Use tabs.\n" }),
    finds: [`${SETTINGS}:1 info ignored-setting`],
  },

  "a rule with globs": { files: headed(RULE, "globs: src/**"), finds: [`${RULE}:2 warning unscoped-rule`] },
  "a rule with broken YAML": {
    files: headed(RULE, 'paths:\n  - "src/**" lib'),
    finds: [`${RULE}:3 warning unscoped-rule`],
  },
  "a rule with an unquoted star": {
    files: headed(RULE, "paths:\n  - **/*.py"),
    finds: [`${RULE}:2 warning unscoped-rule`],
  },
  "an import in a scoped rule": {
    files: { [RULE]: "---\npaths: src/**\n---\n@../../style.md\n", "style.md": lines(5) },
    finds: [`${RULE}:4 warning unscoped-rule`],
  },
  "a pattern that starts with a dot": {
    files: headed(RULE, "paths: ./src/**"),
    finds: [`${RULE}:2 warning ignored-setting`],
  },
  "an .mdc rule": { files: headed(`${RULE}c`, "paths: src/**"), finds: [`${RULE}c:1 warning unread-file`] },

  "more skills than the listing holds": {
    files: numbered(25, (name) => [`.claude/skills/${name}/SKILL.md`, skill(name, prose(name, 1000))]),
    finds: [".claude/skills/task-33/SKILL.md:3 error skill-listing-overflow"],
    says: ["task-33", "task-34"],
  },
  "a very long description": {
    files: { [SKILL]: skill("mail", prose("mail", 1600)) },
    finds: [`${SKILL}:3 warning truncated-description`],
    says: ["1,536"],
  },
  "a description with a hash": {
    files: headed(SKILL, "name: mail\ndescription: Posts to #general when mail comes"),
    finds: [`${SKILL}:3 warning invalid-frontmatter`],
  },
  "a description in broken YAML": {
    files: headed(SKILL, 'name: mail\ndescription: "Mail" and more'),
    finds: [`${SKILL}:3 warning invalid-frontmatter`],
  },

  "a skill with no folder": {
    files: { ".claude/skills/mail.md": skill("mail") },
    finds: [".claude/skills/mail.md:1 warning unread-file"],
  },
  "a skill one folder too deep": {
    files: { ".claude/skills/work/mail/SKILL.md": skill("mail") },
    finds: [".claude/skills/work/mail/SKILL.md:1 warning unread-file"],
  },
  "a skill that the user also has": {
    files: { [SKILL]: skill("mail"), [`~/${SKILL}`]: skill("mail", "Sends my own mail.") },
    user: true,
    finds: [`${SKILL}:1 warning shadowed-file`],
  },
  "a subagent with no name": {
    files: headed(SUBAGENT, "description: Reviews code."),
    finds: [`${SUBAGENT}:1 error invalid-frontmatter`],
  },
  "a subagent with no description": {
    files: headed(SUBAGENT, "name: review"),
    finds: [`${SUBAGENT}:1 error invalid-frontmatter`],
  },
  "long subagent descriptions": {
    files: numbered(12, (name) => [`.claude/agents/${name}.md`, skill(name, prose(name, 6000))]),
    finds: [".claude/agents/task-10.md:1 warning base-prompt-size"],
  },

  "a long MEMORY.md": {
    files: { ...brief, [MEMORY]: lines(250) },
    user: true,
    finds: [`${MEMORY}:201 error truncated-file`],
  },
  "a hook that prints a long file": {
    files: settings(hook("cat notes.md"), { "notes.md": lines(300) }),
    finds: ["notes.md:41 error truncated-file"],
  },
  "a very long nested AGENTS.md": {
    files: { [SETTINGS]: "{}", "pkg/AGENTS.md": lines(2500) },
    finds: ["pkg/AGENTS.md:1 warning base-prompt-size", "pkg/AGENTS.md:40 error truncated-file"],
  },
  "a very long tool description": {
    files: server({ alwaysLoad: true }),
    tools: tools(1, lines(100)),
    finds: [".mcp.json:1 warning truncated-description"],
    says: ["4,096"],
  },
  "a file over 4 MiB": {
    files: { "CLAUDE.md": "Be brief, and run the tests before you commit.\n".repeat(90_000) },
    finds: ["CLAUDE.md:1 error skipped-file"],
  },

  "a comment, which is the way to keep a note from the model": {
    files: { "CLAUDE.md": "Be brief.\n\n<!--\nNever push to main.\nAlways run the tests.\n-->\n" },
    finds: [],
  },
  "a comment that is not closed before the next": {
    files: { "CLAUDE.md": "<!-- todo\nNever push to main.\n<!-- note -->\n" },
    finds: ["CLAUDE.md:1 warning altered-text"],
    says: ["None of this file reaches Claude Code"],
  },
  "instructions between leading rulers": {
    files: { "CLAUDE.md": "---\nNever push to main.\nAlways run the tests.\n---\nBe brief.\n" },
    finds: ["CLAUDE.md:2 warning altered-text"],
  },
  "the same text in two files": {
    files: { "CLAUDE.md": lines(30), [RULE]: lines(30) },
    finds: [`${RULE}:1 warning duplicate-content`],
  },
  "over 200 lines, which are all sent": { files: { "CLAUDE.md": lines(210) }, finds: [] },

  "a comment in the settings": { files: { [SETTINGS]: "// ours\n{}" }, finds: [`${SETTINGS}:1 error invalid-config`] },
  "a trailing comma": { files: { [SETTINGS]: '{"model": "opus",}' }, finds: [`${SETTINGS}:1 error invalid-config`] },
  "a wrong type": { files: settings({ autoCompactEnabled: "no" }), finds: [`${SETTINGS}:1 error invalid-config`] },
  "a relative exclude": {
    files: settings({ claudeMdExcludes: ["pkg/CLAUDE.md"] }),
    finds: [`${SETTINGS}:1 warning ignored-setting`],
  },
  "servers in the settings": {
    files: settings({ mcpServers: { db: { command: "db-server" } } }),
    finds: [`${SETTINGS}:1 warning ignored-setting`],
  },
  "a server marked as disabled": { files: server({ disabled: true }), finds: [".mcp.json:1 warning ignored-setting"] },

  "tool search off": {
    files: settings({ env: { ENABLE_TOOL_SEARCH: "false" } }),
    finds: [`${SETTINGS}:1 warning eager-tools`],
  },
  "a large server that always loads": {
    files: server({ alwaysLoad: true }),
    tools: tools(100, lines(8)),
    finds: [".mcp.json:1 warning base-prompt-size", ".mcp.json:1 warning mcp-tool-budget"],
    says: ["alwaysLoad"],
  },
  "a large server that is deferred": { files: server({}), tools: tools(100, lines(8)), finds: [] },
  "caching off": {
    files: settings({ env: { DISABLE_PROMPT_CACHING: "1" } }),
    finds: [`${SETTINGS}:1 warning cache-disabled`],
  },
  "bundled skills off, with workflows on": {
    files: settings({ disableBundledSkills: true }),
    finds: [`${SETTINGS}:1 warning ignored-setting`],
    says: ["disableWorkflows"],
  },
  "effort xhigh": { files: settings({ effortLevel: "xhigh" }), finds: [`${SETTINGS}:1 warning thinking-high`] },
  "effort max": {
    files: settings({ env: { CLAUDE_CODE_EFFORT_LEVEL: "max" } }),
    finds: [`${SETTINGS}:1 warning thinking-high`],
  },
  "no compaction window, where the price rises": {
    files: settings({ model: "haiku" }),
    finds: [`${SETTINGS}:1 info long-context-tier`],
    says: ["autoCompactWindow"],
  },

  "thinking off, where it cannot be": {
    files: settings({ alwaysThinkingEnabled: false }),
    finds: [`${SETTINGS}:1 warning ignored-setting`],
    says: ["effortLevel"],
  },
  "a thinking budget, where there is none": {
    files: settings({ env: { MAX_THINKING_TOKENS: "8000" } }),
    finds: [`${SETTINGS}:1 warning ignored-setting`],
  },
  "effortLevel max": { files: settings({ effortLevel: "max" }), finds: [`${SETTINGS}:1 warning ignored-setting`] },
  "effortLevel in the user's settings": {
    files: { ...brief, [USER]: '{"effortLevel": "low"}' },
    user: true,
    finds: [`${USER}:1 warning ignored-setting`],
    says: ["modelSettings"],
  },

  "a clock in a hook, on an older model": {
    files: settings(
      { model: "claude-sonnet-4-6", effortLevel: "medium", ...hook("date") },
      { "CLAUDE.md": lines(150) },
    ),
    finds: [`${SETTINGS}:1 warning volatile-hook`],
  },
  "a clock in a hook, after the instructions": {
    files: settings(hook("date"), { "CLAUDE.md": lines(150) }),
    finds: [],
  },
});

test("a root import needs approval in the package alone, which is assumed unless the user's state is in view", () => {
  const from = (cwd: string, user = false) => JSON.stringify(report(monorepo, { agents: ["claude-code"], cwd, user }));
  expect(from("pkg")).toContain("that each user approves imports from outside the start folder");
  expect(from("pkg", true)).toContain("1 import awaiting the user's approval");
  expect(from(".")).not.toContain("approv");
});
