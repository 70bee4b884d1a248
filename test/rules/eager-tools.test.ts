import { ruleTable } from "../support/rule-table.ts";

const claude = (env: object) => ({ ".claude/settings.json": { env } });

ruleTable("eager-tools", {
  "tool search on": { files: claude({ ENABLE_TOOL_SEARCH: "true" }) },
  "an agent that never defers": { files: { "opencode.json": {} } },
  "tool search off": {
    files: claude({ ENABLE_TOOL_SEARCH: "false" }),
    finds: [".claude/settings.json:3 warning"],
    says: ["ENABLE_TOOL_SEARCH", "more tokens"],
  },
});
