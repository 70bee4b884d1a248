import { codexServers, manyTools } from "../support/mcp.ts";
import { ruleTable } from "../support/rule-table.ts";

const files = codexServers({ docs: { command: "docs" } });
const fourAgents = {
  ...files,
  "CLAUDE.md": "Run the tests.\n",
  ".mcp.json": { mcpServers: { docs: { command: "docs", alwaysLoad: true } } },
  ".gemini/settings.json": { mcpServers: { docs: { command: "docs" } } },
  "opencode.json": { mcp: { docs: { type: "local", command: ["docs"] } } },
};
const saved = (length: number) => ({ files: { "tools.json": manyTools(length) }, paths: ["tools.json"] });

ruleTable("mcp-tool-budget", {
  "a large server": {
    files,
    tools: { docs: manyTools(60) },
    finds: [".codex/config.toml:2 warning"],
    says: ['"docs" takes', "of each request in Codex", "budget.mcp"],
  },
  "one large server that four agents use": {
    files: fourAgents,
    tools: { docs: manyTools(60) },
    finds: [".gemini/settings.json:3 warning"],
    says: ["in Gemini CLI", "In OpenCode:", "from opencode.json", "In Codex:", "In Claude Code:", "enabled_tools"],
  },
  "the same, with the rule off for the dearest agent's config": {
    files: fourAgents,
    tools: { docs: manyTools(60) },
    config: { overrides: [{ files: [".gemini/**"], rules: { "mcp-tool-budget": "off" } }] },
    finds: ["opencode.json:3 warning"],
  },
  "two large servers": {
    files: codexServers({ docs: { command: "docs" }, wiki: { command: "wiki" } }),
    tools: { docs: manyTools(61), wiki: manyTools(60) },
    finds: [".codex/config.toml:2 warning", ".codex/config.toml:4 warning"],
  },
  "a small server": { files, tools: { docs: manyTools(5) } },
  "a server whose tools are loaded on demand": {
    files: { ".codex/config.toml": '[mcp_servers.docs]\ncommand = "docs"\n' },
    tools: { docs: manyTools(60) },
  },
  "a large saved list": { ...saved(60), finds: ["tools.json:2 warning"], says: ["60 tools", "The largest tools are"] },
  "a list that a budget covers": { ...saved(60), config: { budget: { mcp: 100 } } },
  "a limit lowered for one file": {
    ...saved(5),
    config: { overrides: [{ files: ["tools.json"], rules: { "mcp-tool-budget": ["warning", { tokens: 100 }] } }] },
    finds: ["tools.json:2 warning"],
  },
});
