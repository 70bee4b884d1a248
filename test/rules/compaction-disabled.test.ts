import { ruleTable } from "../support/rule-table.ts";

const gemini = (compressionThreshold: number) => ({ ".gemini/settings.json": { model: { compressionThreshold } } });

ruleTable("compaction-disabled", {
  "the default": { files: { "opencode.json": {} } },
  "a late threshold": { files: gemini(0.99) },
  "a threshold of 0, which counts as unset": { files: gemini(0) },
  "turned off": {
    files: { "opencode.json": { compaction: { auto: false } } },
    finds: ["opencode.json:3 warning"],
    says: ["1,000,000 tokens", "$3.00 uncached", "compaction.auto to true"],
  },
  "a percentage in place of a fraction": {
    files: gemini(70),
    finds: [".gemini/settings.json:3 warning"],
    says: ["fraction"],
  },
  "a variable": {
    files: { "opencode.json": {} },
    user: true,
    env: { OPENCODE_DISABLE_AUTOCOMPACT: "1" },
    finds: [".:1 warning"],
    says: ["Unset OPENCODE_DISABLE_AUTOCOMPACT"],
  },
});
