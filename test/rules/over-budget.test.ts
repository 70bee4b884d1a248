import { ruleTable } from "../support/rule-table.ts";

const words = (count: number) => `go${" go".repeat(count - 1)}`;
const files = { "AGENTS.md": words(100), "legacy/AGENTS.md": words(300) };

ruleTable("over-budget", {
  "no budget": { files },
  "budgets that are met exactly": { files, config: { budget: { file: 300, project: 400 } } },
  "a file": {
    files,
    config: { budget: { file: 299 } },
    finds: ["legacy/AGENTS.md:1 error"],
    says: ["300 tokens", "1 over your budget of 299"],
  },
  "a file with its own budget": {
    files,
    config: { budget: { file: 99 }, overrides: [{ files: ["legacy/**"], budget: { file: 300 } }] },
    finds: ["AGENTS.md:1 error"],
  },
  "the repository's share": {
    files,
    config: { budget: { project: 399 } },
    finds: ["legacy/AGENTS.md:1 error"],
    says: ["400 tokens", "when started in legacy", "budget.project"],
  },
  "the total": {
    files: { "AGENTS.md": words(5) },
    config: { budget: { total: 5000 } },
    finds: ["AGENTS.md:1 error"],
    says: ["budget.total"],
  },
});
