import { ruleTable } from "../support/rule-table.ts";

const opencode = (tool_output: object) => ({ "opencode.json": { tool_output } });
const gemini = (truncateToolOutputThreshold: number) => ({
  ".gemini/settings.json": { tools: { truncateToolOutputThreshold } },
});

ruleTable("tool-output-cap", {
  "three times the default": { files: opencode({ max_bytes: 153_600 }) },
  "more lines within the same bytes": { files: opencode({ max_lines: 100_000 }) },
  "a high cap behind a lower fixed one": { files: gemini(4_000_000) },
  "one byte more": {
    files: opencode({ max_bytes: 153_601 }),
    finds: ["opencode.json:3 warning"],
    says: ["153,601 bytes", "default is 51,200 bytes", "costs about $"],
  },
  "a lower multiple": {
    files: opencode({ max_bytes: 153_600 }),
    config: { rules: { "tool-output-cap": ["warning", { times: 2 }] } },
    finds: ["opencode.json:3 warning"],
  },
  off: { files: gemini(0), finds: [".gemini/settings.json:3 warning"], says: ["turns off", "still cuts at 65,536"] },
});
