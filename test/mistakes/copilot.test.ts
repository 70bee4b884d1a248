import { withFields } from "../support/documented.ts";
import { tool } from "../support/mcp.ts";
import { mistakeTable } from "../support/mistakes.ts";
import { lines } from "../support/text.ts";

const MAIN = ".github/copilot-instructions.md";
const RULE = ".github/instructions/style.instructions.md";
const AGENT = ".github/agents/review.agent.md";
const MCP = ".vscode/mcp.json";
const WIKI = { wiki: { command: "wiki-server" } };

mistakeTable("copilot", {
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
  "a glob without a folder misses the files that it was written for": {
    files: { [RULE]: withFields('applyTo: "*.py"'), "src/a.py": "" },
    finds: [`${RULE}:2 info ignored-setting`],
    says: ["**/*.py"],
  },
  "a custom agent has no description": {
    files: { [AGENT]: withFields("name: review") },
    finds: [`${AGENT}:1 warning invalid-frontmatter`],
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
