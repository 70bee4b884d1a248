import { ruleTable } from "../support/rule-table.ts";

const config = (toml: string) => ({ ".codex/config.toml": `\n${toml}\n` });

ruleTable("base-exceeds-compaction", {
  "under half": { files: config("model_auto_compact_token_limit = 30000") },
  "over half": {
    files: config("model_auto_compact_token_limit = 15000"),
    finds: [".codex/config.toml:2 warning"],
    says: ["often"],
  },
  over: {
    files: config("model_auto_compact_token_limit = 8000"),
    finds: [".codex/config.toml:2 error"],
    says: ["starts at 8,000"],
  },
  "through a small window": {
    files: config("model_context_window = 8192"),
    finds: [".codex/config.toml:2 error"],
    says: ["Set model_context_window to"],
  },
});
