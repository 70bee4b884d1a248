import { expect, test } from "vitest";
import { briefly } from "../support/memory.ts";
import { openclawHome } from "../support/openclaw.ts";
import { ruleTable } from "../support/rule-table.ts";
import { lines } from "../support/text.ts";

ruleTable("invalid-config", {
  "a key that we do not know": { files: { ".codex/config.toml": "future_key = 1\n" } },
  "an empty file": { files: { ".codex/config.toml": "" } },
  "broken TOML, once for all start folders": {
    files: { ".codex/config.toml": "# ours\nmodel = gpt-5.5\n", "a/AGENTS.md": "Be brief." },
    finds: [".codex/config.toml:2 error"],
    says: ["Invalid TOML stops Codex from starting"],
  },
  "a wrong type": {
    files: { ".codex/config.toml": '\nproject_doc_max_bytes = "64k"' },
    finds: [".codex/config.toml:2 error"],
    says: ["whole number"],
  },
  "broken JSON5": {
    files: { "openclaw.json": "{\n  agents: {\n    defaults: {,}\n}" },
    finds: ["openclaw.json:3 error"],
  },
  "a retired key": {
    files: openclawHome({ bootstrapPromptTruncationWarning: "off" }),
    finds: ["openclaw.json:6 error"],
  },
  "that key in a version which has it": {
    files: openclawHome({ bootstrapPromptTruncationWarning: "off" }),
    agents: ["openclaw@2026.3.28"],
  },
});

test("the rest is still checked", () => {
  expect(briefly({ ".codex/config.toml": "[", "AGENTS.md": lines(700) })).toEqual([
    ".codex/config.toml:1 error invalid-config",
    "AGENTS.md:656 error truncated-file",
  ]);
});
