import { defineRule } from "../../src/findings/rule.ts";
import { reportProblems } from "../shared/problems.ts";

export default defineRule({
  id: "plugin-side-effect",
  group: "loading",
  severity: "warning",
  summary: "A plugin changes the prompt of each of its users without being asked",
  options: {},
  check: (context) => reportProblems(context, "plugin-side-effect"),
});
