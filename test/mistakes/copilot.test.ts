import { withFields } from "../support/documented.ts";
import { tool } from "../support/mcp.ts";
import { mistakeTable } from "../support/mistakes.ts";
import { lines } from "../support/text.ts";

const MAIN = ".github/copilot-instructions.md";
const RULE = ".github/instructions/style.instructions.md";
const AGENT = ".github/agents/review.agent.md";
const SKILL = ".github/skills/ship/SKILL.md";
const MCP = ".vscode/mcp.json";
const WIKI = { wiki: { command: "wiki-server" } };

mistakeTable("copilot", {
  "an import of a missing file": {
    files: { "AGENTS.md": "Hello.\n\n@docs/stlye.md\n", "docs/style.md": "Be brief.\n" },
    finds: ["AGENTS.md:3 warning broken-import"],
    says: ["There is no docs/stlye.md."],
  },
  "mentions that are not broken imports": {
    files: {
      [MAIN]: "Ask @octo about @scope/name, @docs/style.md, @built/a.md or @path/to/a.md.\n\n<!-- @old.md -->\n",
      "docs/style.md": "Be brief.\n",
      ".gitignore": "built/\n",
    },
    finds: [],
  },
  "its own file repeats one kept for other agents": {
    files: { [MAIN]: lines(20), "AGENTS.md": `# For all\n${lines(20)}` },
    finds: ["AGENTS.md:2 warning duplicate-content"],
  },
  "a path file has a plain .md name": {
    files: { ".github/instructions/style.md": withFields("applyTo: src/**") },
    finds: [".github/instructions/style.md:1 warning unread-file"],
    says: ["style.instructions.md"],
  },
  "a path file has Cursor's key for its scope": {
    files: { [RULE]: withFields("globs: src/**") },
    finds: [`${RULE}:2 warning ignored-setting`],
  },
  "a glob without a folder matches at any depth": {
    files: { [RULE]: withFields('applyTo: "*.py"'), "src/a.py": "" },
    finds: [],
  },
  "applyTo is a list, which only the CLI reads": {
    files: { [RULE]: withFields('applyTo:\n  - "db/**/*.sql"\n  - "reports/**/*.sql"'), "db/users.sql": "" },
    finds: [`${RULE}:2 warning ignored-setting`],
    says: ["in VS Code", 'applyTo: "db/**/*.sql,reports/**/*.sql"'],
  },
  "each pattern has its own quotes": {
    files: { [RULE]: withFields('applyTo: "db/**", "lib/**"'), "db/users.sql": "", "lib/a.ts": "" },
    finds: [`${RULE}:2 warning ignored-setting`],
  },
  "the main file lies at the root": {
    files: { "copilot-instructions.md": lines(3) },
    finds: ["copilot-instructions.md:1 warning unread-file"],
    says: [MAIN],
  },
  "a skill's description is over 1,024 characters": {
    files: { [SKILL]: withFields(`name: ship\ndescription: ${"x".repeat(1025)}`) },
    finds: [`${SKILL}:3 error invalid-frontmatter`],
    says: ["Copilot (CLI)", "still loads in Copilot (VS Code)", "Shorten it by 1 character"],
  },
  "a skill's hint is a list to YAML": {
    files: { [SKILL]: withFields("name: ship\ndescription: Ships.\nargument-hint: [file]") },
    finds: [`${SKILL}:4 error invalid-frontmatter`],
  },
  "a skill has no description, which only the CLI makes up for": {
    files: { [SKILL]: withFields("name: ship") },
    finds: [`${SKILL}:1 warning invalid-frontmatter`],
  },
  "a custom agent's tools are a table": {
    files: { [AGENT]: withFields("description: Reviews.\ntools:\n  view: true") },
    finds: [`${AGENT}:3 error invalid-frontmatter`],
  },
  "a file that both profiles read is broken": {
    files: { ".mcp.json": "{" },
    finds: [".mcp.json:1 error invalid-config"],
  },
  "one MCP file hides another": {
    files: { ".mcp.json": { mcpServers: {} }, ".github/mcp.json": { mcpServers: WIKI } },
    finds: [".github/mcp.json:1 warning shadowed-file"],
  },
  "a custom agent has no description": {
    files: { [AGENT]: withFields("name: review") },
    finds: [`${AGENT}:1 error invalid-frontmatter`],
  },
  "a custom agent is over the documented length": {
    files: { [AGENT]: withFields("description: Reviews.", lines(610)) },
    finds: [`${AGENT}:1 warning invalid-config`],
    says: ["30,000"],
  },
  "servers sit under Cursor's key": {
    files: { [MCP]: { mcpServers: WIKI } },
    finds: [`${MCP}:2 warning ignored-setting`],
  },
  "there is one tool more than a request holds": {
    files: { [MCP]: { servers: WIKI } },
    tools: { wiki: { tools: Array.from({ length: 129 }, (_, index) => tool(`t${index}`)) } },
    finds: [`${MCP}:3 warning invalid-config`],
  },
  "over 4,000 characters of instructions are no mistake": { files: { [MAIN]: lines(100) }, finds: [] },
});
