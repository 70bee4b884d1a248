import { ruleTable } from "../support/rule-table.ts";
import { lines } from "../support/text.ts";

const chinese = { "AGENTS.md": "提交之前先运行测试并且保持每次修改足够小。\n".repeat(100) };

ruleTable("estimate-gap", {
  English: { files: { "AGENTS.md": lines(200) }, agents: ["opencode"] },
  "an agent that counts bytes": { files: chinese, agents: ["codex"] },
  "an agent that counts characters": {
    files: chinese,
    agents: ["opencode"],
    finds: ["AGENTS.md:1 info"],
    says: ["count as 550"],
  },
});
