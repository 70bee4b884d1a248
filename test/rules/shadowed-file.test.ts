import { ruleTable } from "../support/rule-table.ts";

const agents = { "AGENTS.md": "Run the tests." };

ruleTable("shadowed-file", {
  "an override that holds the same text": {
    files: { ...agents, "AGENTS.override.md": "Run the tests.\r\nUse my database." },
  },
  "a file that is imported by the one that hides it": { files: { ...agents, "CLAUDE.md": "@AGENTS.md" } },
  "a file that is linked": { files: { ...agents, "CLAUDE.md": { link: "AGENTS.md" } } },
  "a file that only points at the one that is read": {
    files: { ...agents, "CLAUDE.md": "# Notes\n\nSee AGENTS.md." },
    agents: ["opencode"],
  },
  "an empty override": {
    files: { ...agents, "AGENTS.override.md": "", "a/AGENTS.md": "Be brief." },
    finds: ["AGENTS.md:1 warning"],
    says: ["never reaches Codex", "AGENTS.override.md"],
  },
  "an AGENTS.md beside another CLAUDE.md": {
    files: { ...agents, "CLAUDE.md": "Be brief." },
    finds: ["AGENTS.md:1 warning"],
    says: ["Claude Code"],
  },
});
