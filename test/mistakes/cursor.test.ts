import { withFields } from "../support/documented.ts";
import { manyTools } from "../support/mcp.ts";
import { mistakeTable } from "../support/mistakes.ts";
import { lines } from "../support/text.ts";

const RULE = ".cursor/rules/style.mdc";
const MCP = ".cursor/mcp.json";

mistakeTable("cursor", {
  "a rule is saved as .md": {
    files: { ".cursor/rules/style.md": withFields("alwaysApply: true") },
    finds: [".cursor/rules/style.md:1 warning unread-file"],
    says: ["style.mdc"],
  },
  "alwaysApply overrides a rule's globs": {
    files: { [RULE]: withFields("globs: src/*.ts\nalwaysApply: true") },
    finds: [`${RULE}:3 warning unscoped-rule`],
  },
  "a glob without a folder misses the files that it was written for": {
    files: { [RULE]: withFields("globs: *.ts"), "src/a.ts": "" },
    finds: [`${RULE}:2 info ignored-setting`],
    says: ["**/*.ts"],
  },
  "a rule has no frontmatter": {
    files: { [RULE]: "# Testing\n\nRun the unit tests before each commit.\n" },
    finds: [`${RULE}:1 warning invalid-frontmatter`],
    says: ["alwaysApply, globs or a description"],
  },
  "a rule's frontmatter is never closed": {
    files: { [RULE]: "---\nalwaysApply: true\nRun the tests.\n" },
    finds: [`${RULE}:1 warning invalid-frontmatter`],
  },
  ...Object.fromEntries(
    [
      'globs: ["db/**/*.sql"]',
      "globs: [db/**, lib/**]",
      'globs: "db/**", "lib/**"',
      "globs:\n- db/**",
      'globs: [\n  "db/**"\n]',
      "globs: []\ndescription: For queries",
      'alwaysApply: "true"',
      "alwaysApply: True",
      "always_apply: true",
      "applyTo: db/**",
      "description: >\n  For queries",
      "description: Queries --- all of them\nalwaysApply: true",
    ].map((fields) => [
      `its reader takes ${JSON.stringify(fields)} for something else`,
      { files: { [RULE]: withFields(fields), "db/users.sql": "" }, finds: [`${RULE}:2 warning ignored-setting`] },
    ]),
  ),
  "a rule lies beside its folder": {
    files: { ".cursor/style.mdc": withFields("alwaysApply: true") },
    finds: [".cursor/style.mdc:1 warning unread-file"],
  },
  "a description is over its cap": {
    files: { [RULE]: withFields(`description: ${"word ".repeat(310)}`) },
    finds: [`${RULE}:2 warning truncated-description`],
  },
  "a skill's frontmatter is not YAML": {
    files: { ".cursor/skills/ship/SKILL.md": withFields("name: ship\ndescription: Use when: asked") },
    finds: [".cursor/skills/ship/SKILL.md:3 warning invalid-frontmatter"],
  },
  "a subagent has no prompt": {
    files: { ".cursor/agents/check.md": withFields("description: Checks.", "") },
    finds: [".cursor/agents/check.md:1 warning invalid-frontmatter"],
  },
  "a very long rule is large, but never cut": {
    files: { [RULE]: withFields("alwaysApply: true", lines(1000)) },
    finds: [`${RULE}:1 warning base-prompt-size`],
  },
  "CLAUDE.md repeats AGENTS.md": {
    files: { "AGENTS.md": lines(20), "CLAUDE.md": `# For Claude\n${lines(20)}` },
    finds: ["CLAUDE.md:2 warning duplicate-content"],
  },
  "a skill has no description": {
    files: { ".cursor/skills/ship/SKILL.md": withFields("name: ship") },
    finds: [".cursor/skills/ship/SKILL.md:1 warning invalid-frontmatter"],
  },
  "a skill's name is not its folder's": {
    files: { ".cursor/skills/ship/SKILL.md": withFields("name: release\ndescription: Ships.") },
    finds: [".cursor/skills/ship/SKILL.md:2 info skill-spec"],
  },
  "servers sit under VS Code's key": {
    files: { [MCP]: { servers: { wiki: { command: "wiki-server" } } } },
    finds: [`${MCP}:2 warning ignored-setting`],
  },
  "globs that are not valid YAML are no mistake": {
    files: { [RULE]: withFields("globs: **/*.ts"), "src/a.ts": "" },
    finds: [],
  },
  "nor is a server with no type and over 40 tools": {
    files: { [MCP]: { mcpServers: { wiki: { command: "wiki-server" } } } },
    tools: { wiki: manyTools(60) },
    finds: [],
  },
});
