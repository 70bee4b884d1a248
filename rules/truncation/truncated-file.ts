import { defineRule } from "../../src/findings/rule.ts";
import { reportLosses } from "../shared/losses.ts";
import { counted } from "../shared/measures.ts";

export default defineRule({
  id: "truncated-file",
  group: "truncation",
  severity: "error",
  summary: "A limit cuts a file, so only part of it reaches the model",
  options: {},
  traits: { checksPlugins: true, losesText: true, family: { name: "cut", stage: 1 }, holdsFor: ["unparsed"] },
  measure: counted("lost"),
  check: (context) => reportLosses(context, "truncated"),
});
