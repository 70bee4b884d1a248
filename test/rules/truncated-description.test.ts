import { ruleTable } from "../support/rule-table.ts";
import { skill } from "../support/text.ts";

const path = ".agents/skills/one/SKILL.md";
const described = { ".codex/config.toml": "[features]\nomit_skill_descriptions = false" };
const server = { mcpServers: { docs: { command: "docs", alwaysLoad: true } } };

ruleTable("truncated-description", {
  "exactly the cap": { files: { ...described, [path]: skill("one", "x".repeat(1024)) } },
  "a description that is not sent at all": { files: { [path]: skill("one", "x".repeat(2000)) }, agents: ["codex"] },
  "over the cap": {
    files: { ...described, [path]: skill("one", "x".repeat(1100)) },
    finds: [`${path}:3 warning`],
    says: ["79 characters", "1,024"],
  },
  "a tool's": {
    files: { ".mcp.json": server },
    tools: { docs: { tools: [{ name: "find", description: "x".repeat(5000), inputSchema: { type: "object" } }] } },
    finds: [".mcp.json:3 warning"],
    says: ["find", "4,096"],
  },
});
