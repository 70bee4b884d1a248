import { defineRule } from "../../src/findings/rule.ts";
import { monthOfTokens } from "../../src/prompt/month.ts";
import { counted } from "../shared/measures.ts";
import { reportProblems } from "../shared/problems.ts";
import { withSyntaxRemedy } from "../shared/syntax-remedies.ts";

export default defineRule({
  id: "unscoped-rule",
  group: "size",
  severity: "warning",
  summary: "A rule file that was meant for certain paths is sent in every request",
  options: {},
  traits: { costsMoney: true },
  measure: counted("in every request"),
  check: (context) =>
    reportProblems(context, "unscoped-rule").map((observation) => ({
      ...withSyntaxRemedy(context, observation, true),
      wasted: (prompt, workload) => monthOfTokens(prompt, workload, observation.harm?.value ?? 0, observation.at.path),
    })),
});
