import { defineRule } from "../../src/findings/rule.ts";
import { reportProblems } from "../shared/problems.ts";
import { withSyntaxRemedy } from "../shared/syntax-remedies.ts";

export default defineRule({
  id: "invalid-config",
  group: "loading",
  severity: "error",
  summary: "An agent will not start with this config, or discards the whole file",
  options: {},
  traits: { losesText: true, isUrgent: true, holdsFor: ["undecodable"] },
  check: (context) =>
    reportProblems(context, "invalid-config").map((observation) => withSyntaxRemedy(context, observation)),
});
