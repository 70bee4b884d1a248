import { defineRule } from "../../src/findings/rule.ts";
import { reportProblems } from "../shared/problems.ts";

export default defineRule({
  id: "ignored-setting",
  group: "loading",
  severity: "warning",
  summary: "A known setting has no effect as written",
  options: {},
  check: (context) => reportProblems(context, "ignored-setting"),
});
