import { defineRule } from "../../src/findings/rule.ts";
import { reportProblems } from "../shared/problems.ts";

export default defineRule({
  id: "invalid-config",
  group: "loading",
  severity: "error",
  summary: "An agent will not start with this config, or discards the whole file",
  options: {},
  check: (context) => reportProblems(context, "invalid-config"),
});
