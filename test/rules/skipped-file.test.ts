import { openclawHome } from "../support/openclaw.ts";
import { ruleTable } from "../support/rule-table.ts";
import { lines } from "../support/text.ts";

ruleTable("skipped-file", {
  "files that fit": { files: { "AGENTS.md": lines(300), "pkg/AGENTS.md": lines(300) } },
  "a blank file after a full budget": { files: { "AGENTS.md": lines(700), "pkg/AGENTS.md": "\n" } },
  "files turned off on purpose": {
    files: { "AGENTS.md": lines(3), ".codex/config.toml": "project_doc_max_bytes = 0" },
  },
  "a file after a full budget": {
    files: { "AGENTS.md": lines(700), "pkg/AGENTS.md": `# API\n${lines(2)}`, "pkg/deep/AGENTS.md": "\nBe brief." },
    finds: ["pkg/AGENTS.md:1 error", "pkg/deep/AGENTS.md:2 error"],
    says: ["This file never reaches Codex", "All 106 bytes", "AGENTS.md needs 35,000 of the 32,768 bytes", '"API"'],
  },
  "memory after the total is spent": {
    files: openclawHome(
      { bootstrapTotalMaxChars: 1100 },
      { "AGENTS.md": lines(10), "USER.md": lines(11), "MEMORY.md": lines(1) },
    ),
    finds: ["workspace/MEMORY.md:1 error"],
    says: ["bootstrapTotalMaxChars"],
  },
});
