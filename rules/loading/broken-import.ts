import { defineRule } from "../../src/findings/rule.ts";
import { reportProblems } from "../shared/problems.ts";

export default defineRule({
  id: "broken-import",
  group: "loading",
  severity: "warning",
  summary: "Something that is clearly an import does not arrive",
  options: {},
  traits: { losesText: true },
  check: (context) => reportProblems(context, "broken-import"),
});
