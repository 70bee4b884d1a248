import { openclawHome } from "../support/openclaw.ts";
import { ruleTable } from "../support/rule-table.ts";

const adaptive = openclawHome({ thinkingDefault: "adaptive" });

ruleTable("thinking-adaptive", {
  "a chosen effort": { files: openclawHome({ thinkingDefault: "low" }) },
  "a workspace whose config we cannot see": {
    files: { "SOUL.md": "Be kind.", "IDENTITY.md": "Ada.", "AGENTS.md": "Be brief." },
  },
  "a model that does not think by default": { files: openclawHome({ model: "anthropic/claude-opus-4-8" }) },
  written: { files: adaptive, finds: ["openclaw.json:6 warning"], says: ["high effort", "thinkingDefault"] },
  "written, in an older version": {
    files: adaptive,
    agents: ["openclaw@2026.3.28"],
    finds: ["openclaw.json:6 warning"],
    says: ["medium effort"],
  },
  "a default that sends no level": { files: { "opencode.json": { model: "anthropic/claude-sonnet-5-5" } } },
  "a default of medium effort": { files: { "CLAUDE.md": "Be brief." } },
  "written, with no level sent": {
    files: { "opencode.json": { agent: { build: { options: { thinking: { type: "adaptive" } } } } } },
    finds: ["opencode.json:6 warning"],
    says: ["leaves the effort to the provider"],
  },
  inherited: { files: openclawHome(), finds: ["openclaw.json:3 info"], says: ["by default"] },
});
