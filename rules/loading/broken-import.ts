import { defineRule } from "../../src/findings/rule.ts";
import { reportProblems } from "../shared/problems.ts";

export default defineRule({
  id: "broken-import",
  group: "loading",
  severity: "warning",
  summary: "A file that an instruction file imports does not reach the model",
  options: {},
  traits: { losesText: true },
  check: (context) => reportProblems(context, "broken-import"),
});
