import { codexServers, manyTools } from "../support/mcp.ts";
import { ruleTable } from "../support/rule-table.ts";

const files = codexServers({ docs: { command: "docs" } });
const saved = (length: number) => ({ files: { "tools.json": manyTools(length) }, paths: ["tools.json"] });

ruleTable("mcp-tool-budget", {
  "a large server": {
    files,
    tools: { docs: manyTools(60) },
    finds: [".codex/config.toml:2 warning"],
    says: ['"docs" takes', "of each request in Codex", "budget.mcp"],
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
