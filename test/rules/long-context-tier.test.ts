import { ruleTable } from "../support/rule-table.ts";

const gemini = (model: object) => ({ ".gemini/settings.json": { model } });
const reserving = (reserved: number) => ({ "opencode.json": { model: "openai/gpt-5.4", compaction: { reserved } } });

ruleTable("long-context-tier", {
  "a model with one price": { files: gemini({ name: "gemini-2.5-flash" }) },
  "a model with no price": { files: gemini({ name: "gemini-9-pro" }) },
  "a window under the tier": { files: { "opencode.json": { model: "anthropic/claude-sonnet-4-5" } } },
  "compaction that is off, which has its own rule": { files: gemini({ compressionThreshold: 1 }) },
  "compaction exactly at the tier": { files: reserving(650_000) },
  "compaction one token past it": {
    files: reserving(649_999),
    finds: ["opencode.json:4 warning"],
    says: ["272,001 tokens", "$0.68 at that point and $1.36 at the most"],
  },
  inherited: {
    files: { "GEMINI.md": "Be brief." },
    finds: ["GEMINI.md:1 info"],
    says: ["524,288 tokens by default", "past 200,000", "$4.00 a million input tokens instead of $2.00"],
  },
  written: { files: gemini({ compressionThreshold: 0.7 }), finds: [".gemini/settings.json:3 warning"] },
});
