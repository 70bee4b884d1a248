import { expect, test } from "vitest";
import { lint } from "../support/memory.ts";
import { mistakeTable } from "../support/mistakes.ts";
import { skill } from "../support/text.ts";

const SHIP = ".pi/skills/ship/SKILL.md";
const SETTINGS = ".pi/settings.json";
const MCP = ".pi/mcp.json";
const RULES = "Use pnpm.\n";
const server = (entry, name = "db") => ({ [MCP]: JSON.stringify({ mcpServers: { [name]: entry } }) });
const SKIPPED = [`${MCP}:1 error invalid-mcp-manifest`];

test("is on only with its own folder", () => {
  const agents = (files) => lint(files).prompts.map(({ agent }) => agent);
  expect(agents({ "AGENTS.md": RULES, ".agents/skills/ship/SKILL.md": skill("ship") })).not.toContain("pi");
  expect(agents({ "AGENTS.md": RULES, [SETTINGS]: {} })).toContain("pi");
});

mistakeTable("pi", {
  "CLAUDE.md has rules of its own beside AGENTS.md": {
    files: { "AGENTS.md": RULES, "CLAUDE.md": "Never push to the main branch.\n" },
    finds: ["CLAUDE.md:1 warning shadowed-file"],
  },
  "CLAUDE.md only imports AGENTS.md": { files: { "AGENTS.md": RULES, "CLAUDE.md": "@AGENTS.md\n" }, finds: [] },
  "CLAUDE.md is a link to AGENTS.md": { files: { "AGENTS.md": RULES, "CLAUDE.md": { link: "AGENTS.md" } }, finds: [] },
  "AGENTS.md counts on an import": {
    files: { "AGENTS.md": "@docs/style.md\n", "docs/style.md": RULES },
    finds: ["AGENTS.md:1 warning broken-import"],
  },
  "AGENTS.md is in .pi": { files: { ".pi/AGENTS.md": RULES }, finds: [".pi/AGENTS.md:1 warning unread-file"] },
  "SYSTEM.md is where the personal one goes": {
    files: { ".pi/agent/SYSTEM.md": RULES },
    finds: [".pi/agent/SYSTEM.md:1 warning unread-file"],
    says: [".pi/SYSTEM.md"],
  },
  "the repository is a copy of a home folder": {
    files: { ".pi/agent/AGENTS.md": RULES, ".pi/agent/settings.json": {} },
    finds: [],
  },
  "a description has a colon and no quotes": {
    files: { [SHIP]: skill("ship", "Use when: asked.") },
    finds: [`${SHIP}:3 error invalid-frontmatter`],
  },
  "a skill has no description": {
    files: { [SHIP]: "---\nname: ship\n---\nDo it.\n" },
    finds: [`${SHIP}:1 error invalid-frontmatter`],
  },
  "a skill has a BOM and CRLF": { files: { [SHIP]: `\uFEFF${skill("ship").replaceAll("\n", "\r\n")}` }, finds: [] },
  "a note lies among the skills": { files: { ".pi/skills/README.md": "Our skills.\n" }, finds: [] },
  "two skills have one name": {
    files: { [SHIP]: skill("ship"), ".pi/skills/tag/SKILL.md": skill("ship", "Tags a release.") },
    finds: [".pi/skills/tag/SKILL.md:1 warning shadowed-file"],
  },
  "the settings have a comment": {
    files: { [SETTINGS]: "// Ours\n{}\n" },
    finds: [`${SETTINGS}:1 error invalid-config`],
  },
  "the model is under another agent's key": {
    files: { [SETTINGS]: '{"model":"claude-sonnet-4-6"}' },
    finds: [`${SETTINGS}:1 warning ignored-setting`],
    says: ["defaultModel"],
  },
  "a server's name has a space": { files: server({ command: "db" }, "my db"), finds: SKIPPED },
  "a server uses SSE": { files: server({ type: "sse", url: "https://example.com/mcp" }), finds: SKIPPED },
  "a variable is a number": { files: server({ command: "db", env: { PORT: 5432 } }), finds: SKIPPED },
  "a project adjusts a personal server": { files: server({ exposure: "direct" }), finds: [] },
  "a server is switched off with disabled": {
    files: server({ command: "db", disabled: true }),
    finds: [`${MCP}:1 warning ignored-setting`],
  },
});
