import { openclawHome } from "../support/openclaw.ts";
import { ruleTable } from "../support/rule-table.ts";

const effort = (level: string) => ({ ".codex/config.toml": `\nmodel_reasoning_effort = "${level}"\n` });

ruleTable("thinking-high", {
  "the default": { files: { "AGENTS.md": "Be brief." } },
  high: { files: effort("high") },
  "a value that a higher layer replaces": {
    files: {
      ...effort("medium"),
      "~/.codex/config.toml": 'model_reasoning_effort = "max"\n[projects."/repo"]\ntrust_level = "trusted"',
    },
    user: true,
  },
  xhigh: {
    files: effort("xhigh"),
    finds: [".codex/config.toml:2 warning"],
    says: ["xhigh effort", 'model_reasoning_effort to "medium"'],
  },
  ultra: { files: effort("ultra"), finds: [".codex/config.toml:2 warning"], says: ["subagents"] },
  "Gemini's top level, inherited": {
    files: { "GEMINI.md": "Be brief." },
    finds: ["GEMINI.md:1 info"],
    says: ["top level", '"LOW"'],
  },
  "Gemini's top level, written": {
    files: { "opencode.json": { agent: { build: { model: "google/gemini-3-pro-preview", variant: "high" } } } },
    finds: ["opencode.json:5 warning"],
  },
  "max in OpenClaw": { files: openclawHome({ thinkingDefault: "max" }), finds: ["openclaw.json:6 warning"] },
});
