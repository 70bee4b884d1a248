import { ruleTable } from "../support/rule-table.ts";

ruleTable("altered-text", {
  "a mention in backticks": { files: { "GEMINI.md": "Update `@types/node`." } },
  "an agent that leaves it alone": { files: { "AGENTS.md": "Update @types/node and echo $$." } },
  "a bare mention": { files: { "GEMINI.md": "Update @types/node now." }, finds: ["GEMINI.md:1 warning"] },
  "a dollar pattern": {
    files: { ".deepagents/AGENTS.md": "Be brief.\nLog $$ at start." },
    finds: [".deepagents/AGENTS.md:2 warning"],
  },
});
