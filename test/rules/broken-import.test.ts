import { ruleTable } from "../support/rule-table.ts";

ruleTable("broken-import", {
  "a package's name in prose": { files: { "CLAUDE.md": "Update @types/node with care." } },
  "an import that arrives": { files: { "CLAUDE.md": "@docs/a.md", "docs/a.md": "Be brief." } },
  "a missing target": { files: { "CLAUDE.md": "Read this.\n\n@docs/a.md" }, finds: ["CLAUDE.md:3 warning"] },
  "an agent that has no imports": {
    files: { "AGENTS.md": "@docs/a.md", "docs/a.md": "Be brief." },
    finds: ["AGENTS.md:1 warning"],
    says: ["docs/a.md to Codex"],
  },
});
