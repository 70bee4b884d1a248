import { codexServers } from "../support/mcp.ts";
import { ruleTable } from "../support/rule-table.ts";

const files = codexServers({ docs: { command: "docs" } });

ruleTable("mcp-unmeasured", {
  "one finding for all start folders": {
    files: { ...files, "api/AGENTS.md": "Use tabs." },
    finds: [".codex/config.toml:2 info"],
    says: ['"docs"', "Run agent-budget mcp snapshot."],
  },
  "a server in the home folder": {
    files: { "~/.codex/config.toml": files[".codex/config.toml"] },
    user: true,
    agents: ["codex"],
    finds: ["~/.codex/config.toml:2 info"],
    says: ["mcp snapshot --user"],
  },
  "a saved list, even an empty one": { files, tools: { docs: { tools: [] } } },
  "a server that is turned off": { files: codexServers({ docs: { command: "docs", enabled: false } }) },
});
