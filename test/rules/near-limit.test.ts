import { openclawHome } from "../support/openclaw.ts";
import { ruleTable } from "../support/rule-table.ts";
import { lines } from "../support/text.ts";

ruleTable("near-limit", {
  "under 90%": { files: { "AGENTS.md": lines(589) } },
  "a limit that already cuts": { files: { "AGENTS.md": lines(700) } },
  "a root file that an error already blames": { files: { "AGENTS.md": lines(640), "pkg/AGENTS.md": lines(100) } },
  "at 90%": {
    files: { "AGENTS.md": lines(590) },
    finds: ["AGENTS.md:1 warning"],
    says: ["Only 3,268 bytes more", "Free 9 bytes"],
  },
  "several chains with one large file": {
    files: { "AGENTS.md": lines(580), "a/AGENTS.md": lines(20), "b/AGENTS.md": lines(40) },
    finds: ["AGENTS.md:1 warning"],
    says: ["31,000 (95%)", "when started in b"],
  },
  "a cap on one file": { files: openclawHome({}, { "SOUL.md": lines(380) }), finds: ["workspace/SOUL.md:1 warning"] },
});
