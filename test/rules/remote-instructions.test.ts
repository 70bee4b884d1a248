import { ruleTable } from "../support/rule-table.ts";

ruleTable("remote-instructions", {
  "a file": { files: { "opencode.json": { instructions: ["a.md"] }, "a.md": "See https://example.com/rules.md" } },
  "a URL": {
    files: { "opencode.json": { instructions: ["https://example.com/rules.md"] } },
    finds: ["opencode.json:3 warning"],
    says: ["Each change writes", "$0.0"],
  },
});
