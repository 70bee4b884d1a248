import { ruleTable } from "../support/rule-table.ts";
import { lines } from "../support/text.ts";

ruleTable("volatile-prefix", {
  "a short file": { files: { "GEMINI.md": lines(10) } },
  "a date that no setting removes": { files: { "AGENTS.md": lines(300) }, agents: ["opencode"] },
  "the part turned off": {
    files: { "GEMINI.md": lines(300), ".gemini/settings.json": { context: { includeDirectoryTree: false } } },
  },
  "once for all start folders": {
    files: { "GEMINI.md": lines(300), "a/GEMINI.md": lines(400, "a") },
    finds: ["GEMINI.md:1 info"],
    says: ["folder tree", "includeDirectoryTree"],
  },
});
