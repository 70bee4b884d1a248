import { defineRule } from "../../src/findings/rule.ts";
import { reportLosses } from "../shared/losses.ts";

export default defineRule({
  id: "skipped-file",
  group: "truncation",
  severity: "error",
  summary: "A limit leaves a file out altogether",
  options: {},
  check: (context) => reportLosses(context, "skipped"),
});
