import { ruleTable } from "../support/rule-table.ts";
import { lines } from "../support/text.ts";

const large = {
  ".codex/config.toml": "project_doc_max_bytes = 100000",
  "AGENTS.md": lines(900),
  "pkg/AGENTS.md": lines(5),
};

ruleTable("base-prompt-size", {
  "a total over 10,000 that is mostly the agent's own": { files: { "AGENTS.md": lines(300) } },
  "a size that the user's budget covers": { files: large, config: { budget: { project: 20_000 } } },
  "a higher threshold": { files: large, config: { rules: { "base-prompt-size": ["warning", { tokens: 20_000 }] } } },
  "once for all start folders": {
    files: large,
    finds: ["AGENTS.md:1 warning"],
    says: ["over 10,000 when started in pkg", "largest parts are AGENTS.md"],
  },
  "home files count": {
    files: { "~/.codex/AGENTS.md": lines(900) },
    user: true,
    finds: ["~/.codex/AGENTS.md:1 warning"],
  },
});
