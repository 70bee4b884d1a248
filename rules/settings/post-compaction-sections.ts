import { defineRule } from "../../src/findings/rule.ts";
import { counted } from "../shared/measures.ts";
import { reportProblems } from "../shared/problems.ts";

export default defineRule({
  id: "post-compaction-sections",
  group: "settings",
  severity: "warning",
  summary: "Sections meant to survive compaction are missing or too long",
  options: {},
  traits: { losesText: true, holdsFor: ["undecodable"] },
  measure: counted("lost"),
  check: (context) => reportProblems(context, "post-compaction-sections"),
});
