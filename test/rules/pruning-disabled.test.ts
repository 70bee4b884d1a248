import { ruleTable } from "../support/rule-table.ts";

ruleTable("pruning-disabled", {
  "off by default": { files: { "opencode.json": {} } },
  on: { files: { "opencode.json": { compaction: { prune: true } } } },
  written: {
    files: { "opencode.json": { compaction: { prune: false } } },
    finds: ["opencode.json:3 info"],
    says: ["Each 100,000 tokens", "compaction.prune to true"],
  },
});
