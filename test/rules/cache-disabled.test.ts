import { openclawHome } from "../support/openclaw.ts";
import { ruleTable } from "../support/rule-table.ts";

ruleTable("cache-disabled", {
  "the default": { files: openclawHome() },
  "an agent that never caches": { files: { "CLAW.md": "Be brief." } },
  "no retention, where caching is automatic": {
    files: openclawHome({ model: "openai/gpt-6-astra", params: { cacheRetention: "none" } }),
  },
  "no retention": {
    files: openclawHome({ params: { cacheRetention: "none" } }),
    finds: ["openclaw.json:7 warning"],
    says: ["cacheRetention", "cached (an estimate for claude-sonnet-4-6 at prices of 2026-10-15)"],
  },
  "a variable, on a model with no price": {
    files: { ".claude/settings.json": { model: "claude-opus-99", env: { DISABLE_PROMPT_CACHING: "1" } } },
    finds: [".claude/settings.json:4 warning"],
    says: ["and the whole conversation.\n"],
  },
});
