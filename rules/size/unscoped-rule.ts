import { defineRule } from "../../src/findings/rule.ts";
import { reportProblems } from "../shared/problems.ts";

export default defineRule({
  id: "unscoped-rule",
  group: "size",
  severity: "warning",
  summary: "A rule that was meant to be scoped is sent in every request",
  options: {},
  check: (context) => reportProblems(context, "unscoped-rule"),
});
