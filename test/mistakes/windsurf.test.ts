import { withFields } from "../support/documented.ts";
import { mistakeTable } from "../support/mistakes.ts";
import { lines } from "../support/text.ts";

const RULE = ".windsurf/rules/style.md";
const MCP = ".devin/mcp_config.json";

mistakeTable("windsurf", {
  "an always-on file is over 16,384 bytes": {
    files: { "AGENTS.md": lines(400) },
    finds: ["AGENTS.md:328 warning truncated-file"],
    says: ["logs that its users have published"],
  },
  "the old limit of 12,000 characters is not applied": { files: { [RULE]: lines(260) }, finds: [] },
  "a rule for some files is not cut": {
    files: { [RULE]: withFields("trigger: glob\nglobs: src/**", lines(400)), "src/a.ts": "" },
    finds: [],
  },
  "agent is a trigger too": { files: { [RULE]: withFields("trigger: agent\ndescription: For SQL.") }, finds: [] },
  "a rule has Cursor's keys": {
    files: { [RULE]: withFields("globs: src/**\nalwaysApply: false") },
    finds: [`${RULE}:2 warning unscoped-rule`],
    says: ["trigger: glob"],
  },
  "a rule has Cursor's ending": {
    files: { [`${RULE}c`]: withFields("trigger: always_on") },
    finds: [`${RULE}c:1 warning unread-file`],
    says: ["style.md."],
  },
  "a glob rule has no globs": {
    files: { [RULE]: withFields("trigger: glob\npaths: src/**") },
    finds: [`${RULE}:2 warning invalid-frontmatter`],
    says: ['Rename "paths" to "globs"'],
  },
  "the MCP file has another agent's name": {
    files: { ".windsurf/mcp.json": { mcpServers: { a: { command: "a" } } } },
    finds: [".windsurf/mcp.json:1 warning unread-file"],
    says: [MCP],
  },
  "servers sit under VS Code's key": {
    files: { [MCP]: { servers: { a: { command: "a" } } } },
    finds: [`${MCP}:2 warning ignored-setting`],
  },
});
