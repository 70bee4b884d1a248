import { ruleTable } from "../support/rule-table.ts";
import { lines } from "../support/text.ts";

const commented = (words: string, count: number) => ({
  ".codex/config.toml": "",
  "AGENTS.md": `<!-- agent-budget-disable${words} -->\n${lines(count)}`,
});
const entry = { rule: "truncated-file", path: "AGENTS.md", agents: ["codex"], severity: "error", amount: 5000 };
const baselined = (count: number) => ({
  ".codex/config.toml": "",
  "AGENTS.md": lines(count),
  "agent-budget.baseline.json": { version: 1, findings: [entry] },
});
const AT_TOP = ["AGENTS.md:1 warning"];

ruleTable("unused-suppression", {
  "a comment that hides a finding": { files: commented(" truncated-file -- until we split it", 700) },
  "a comment for all rules that hides one": { files: commented("", 700) },
  "a misspelt rule": { files: commented(" truncted-file", 700), finds: AT_TOP, says: ['mean "truncated-file"'] },
  "a comment that hides nothing": { files: commented("", 3), finds: AT_TOP },
  "one idle rule of two": { files: commented(" truncated-file, dead-link", 700), finds: AT_TOP, says: ["dead-link"] },
  "the wrong next line": { files: commented("-next-line truncated-file", 700), finds: AT_TOP },
  "a rule that needs a base": { files: commented(" newly-lost-text", 3) },
  "a run for one agent": { files: commented(" truncated-file", 3), agents: ["codex"] },
  "a comment shown as code": { files: { "AGENTS.md": "Write `<!-- agent-budget-disable -->` to hide it.\n" } },
  "an entry that is in use": { files: baselined(700) },
  "a stale entry": {
    files: baselined(3),
    finds: ["agent-budget.baseline.json:4 info"],
    says: ["truncated-file", "--update-baseline"],
  },
  "a stale entry in a run for one agent": { files: baselined(3), agents: ["codex"] },
});
