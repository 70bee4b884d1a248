import { expect, test } from "vitest";
import { lint } from "../support/memory.ts";
import { mistakeTable } from "../support/mistakes.ts";
import { skill } from "../support/text.ts";

const SHIP = ".factory/skills/ship/SKILL.md";
const SETTINGS = ".factory/settings.json";
const MCP = ".factory/mcp.json";
const RULES = "Use pnpm.\n";
/** Lines of 100 characters that no other file has. */
const sized = (tag, characters) =>
  Array.from({ length: characters / 100 }, (_, index) => `${`- ${tag} rule ${index} `.padEnd(99, "ab ")}\n`).join("");
const cuts = (files) =>
  lint(files, { agents: ["droid"] })
    .findings.filter(({ severity }) => severity === "error")
    .map(({ path, line }) => `${path}:${line}`);

test("is on only with its own folder", () => {
  const agents = (files) => lint(files).prompts.map(({ agent }) => agent);
  expect(agents({ "AGENTS.md": RULES, ".agents/skills/ship/SKILL.md": skill("ship") })).not.toContain("droid");
  expect(agents({ "AGENTS.md": RULES, [SETTINGS]: {} })).toContain("droid");
});

test("a package's file takes the room of the root's", () => {
  expect(cuts({ "AGENTS.md": sized("root", 50_000), "pkg/AGENTS.md": sized("pkg", 39_000) })).toEqual([
    "AGENTS.md:409",
  ]);
});

test("a file over 40,000 characters never comes with a read", () => {
  expect(cuts({ "pkg/AGENTS.md": sized("pkg", 40_000) })).toEqual([]);
  expect(cuts({ "pkg/AGENTS.md": sized("pkg", 40_100) })).toEqual(["pkg/AGENTS.md:1"]);
});

mistakeTable("droid", {
  "a nested file that is too large for a read still arrives from its own folder": {
    files: { "pkg/AGENTS.md": sized("pkg", 40_100) },
    finds: ["pkg/AGENTS.md:1 error skipped-file", "pkg/AGENTS.md:1 warning base-prompt-size"],
    says: ["This file does not reach Droid when started in the root"],
  },
  "AGENTS.md is a link to a file elsewhere": {
    files: { "AGENTS.md": { link: "docs/rules.md" }, "docs/rules.md": RULES },
    finds: ["AGENTS.md:1 warning unread-file"],
    says: ["symbolic link"],
  },
  "CLAUDE.md is a link to AGENTS.md": { files: { "CLAUDE.md": { link: "AGENTS.md" }, "AGENTS.md": RULES }, finds: [] },
  "CLAUDE.md imports AGENTS.md": { files: { "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": RULES }, finds: [] },
  "CLAUDE.md is a copy of AGENTS.md": {
    files: { "CLAUDE.md": sized("same", 2000), "AGENTS.md": sized("same", 2000) },
    finds: ["AGENTS.md:1 warning duplicate-content"],
  },
  "AGENTS.md counts on an import": {
    files: { "AGENTS.md": "@docs/style.md\n", "docs/style.md": RULES },
    finds: ["AGENTS.md:1 warning broken-import"],
  },
  "nothing points to a rule": {
    files: { ".factory/rules/style.md": "Use tabs.\n", "AGENTS.md": RULES },
    finds: [".factory/rules/style.md:1 warning unread-file"],
  },
  "AGENTS.md points to the rules": {
    files: { ".factory/rules/style.md": "Use tabs.\n", "AGENTS.md": "Follow .factory/rules.\n" },
    finds: [],
  },
  "a skill's name has capitals": { files: { [SHIP]: skill("Ship") }, finds: [`${SHIP}:2 error invalid-frontmatter`] },
  "a skill has no name": {
    files: { [SHIP]: "---\ndescription: Ships.\n---\nDo it.\n" },
    finds: [`${SHIP}:1 error invalid-frontmatter`],
  },
  "a skill has no body": {
    files: { [SHIP]: "---\nname: ship\ndescription: Ships.\n---\n" },
    finds: [`${SHIP}:1 error invalid-frontmatter`],
  },
  "a skill starts with a BOM": {
    files: { [SHIP]: `\uFEFF${skill("ship")}` },
    finds: [`${SHIP}:1 error invalid-frontmatter`],
    says: ["byte order mark"],
  },
  "a description has a colon and no quotes": { files: { [SHIP]: skill("ship", "Use when: asked.") }, finds: [] },
  "the same with metadata, which the second parser cannot read": {
    files: { [SHIP]: "---\nname: ship\ndescription: Use when: asked.\nmetadata:\n  team: web\n---\nDo it.\n" },
    finds: [`${SHIP}:3 error invalid-frontmatter`],
    says: ["not valid YAML"],
  },
  "a description is one character too long": {
    files: { [SHIP]: skill("ship", "x".repeat(1025)) },
    finds: [`${SHIP}:3 warning truncated-description`],
  },
  "a droid's tools are a table": {
    files: { ".factory/droids/a.md": "---\nname: a\ndescription: Checks.\ntools:\n  read: true\n---\nCheck.\n" },
    finds: [".factory/droids/a.md:4 error invalid-frontmatter"],
  },
  "a droid is in .factory/agents": {
    files: { ".factory/agents/a.md": skill("a") },
    finds: [".factory/agents/a.md:1 warning unread-file"],
    says: [".factory/droids"],
  },
  "the settings have a comment": { files: { [SETTINGS]: "// Ours\n{}\n" }, finds: [] },
  "the settings have a trailing comma": {
    files: { [SETTINGS]: '{ "outputStyle": "default", }\n' },
    finds: [`${SETTINGS}:1 error invalid-config`],
  },
  "one hook is a prompt": {
    files: { [SETTINGS]: '{"hooks":{"Stop":[{"hooks":[{"type":"prompt","prompt":"Done?"}]}]}}' },
    finds: [`${SETTINGS}:1 error invalid-config`],
    says: ["every hook"],
  },
  "hooks.json wraps its events": {
    files: { ".factory/hooks.json": '{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"true"}]}]}}' },
    finds: [".factory/hooks.json:1 warning ignored-setting"],
  },
  "servers are in the settings": {
    files: { [SETTINGS]: '{"mcpServers":{"db":{"command":"db"}}}' },
    finds: [`${SETTINGS}:1 warning ignored-setting`],
  },
  "servers are in .mcp.json": {
    files: { ".mcp.json": '{"mcpServers":{"db":{"command":"db"}}}' },
    finds: [".mcp.json:1 warning unread-file"],
  },
  "a remote server has no type": {
    files: { [MCP]: '{"mcpServers":{"db":{"url":"https://example.com/mcp"}}}' },
    finds: [`${MCP}:1 error invalid-mcp-manifest`],
  },
  "a server is switched off with enabled": {
    files: { [MCP]: '{"mcpServers":{"db":{"command":"db","enabled":false}}}' },
    finds: [`${MCP}:1 warning ignored-setting`],
  },
});
