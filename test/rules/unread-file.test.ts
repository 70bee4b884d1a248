import { openclawHome } from "../support/openclaw.ts";
import { ruleTable } from "../support/rule-table.ts";

ruleTable("unread-file", {
  "a page about agents": { files: { "AGENTS.md": "Be brief.", "docs/agents.md": "We use several." } },
  "a file that another agent reads": { files: { "CLAUDE.md": "Be brief." }, agents: ["codex", "claude-code"] },
  "a file in the config folder": { files: { ".codex/AGENTS.md": "Be brief." }, finds: [".codex/AGENTS.md:1 warning"] },
  "a name in other letter case": {
    files: { "Agents.md": "Be brief." },
    agents: ["codex"],
    finds: ["Agents.md:1 warning"],
    says: ["Rename"],
  },
  "only another agent's file": {
    files: { ".codex/config.toml": "", "CLAUDE.md": "Be brief." },
    finds: ["CLAUDE.md:1 warning"],
    says: ["Codex"],
  },
  "a linked workspace file": {
    files: { ...openclawHome({}, { "rules.md": "Be brief." }), "workspace/AGENTS.md": { link: "rules.md" } },
    finds: ["workspace/AGENTS.md:1 warning"],
    says: ["symbolic link"],
  },
});
