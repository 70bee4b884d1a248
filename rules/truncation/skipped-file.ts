import { defineRule } from "../../src/findings/rule.ts";
import { reportLosses } from "../shared/losses.ts";
import { counted } from "../shared/measures.ts";

export default defineRule({
  id: "skipped-file",
  group: "truncation",
  severity: "error",
  summary: "A size limit leaves a whole file out of the prompt",
  options: {},
  traits: { checksPlugins: true, losesText: true, family: { name: "cut", stage: 1 } },
  measure: counted("lost"),
  check: (context) => reportLosses(context, "skipped"),
});
