import { defineRule } from "../../src/findings/rule.ts";
import { reportLosses } from "../shared/losses.ts";

export default defineRule({
  id: "truncated-file",
  group: "truncation",
  severity: "error",
  summary: "A limit cuts a file, so only part of it reaches the model",
  options: {},
  check: (context) => reportLosses(context, "truncated"),
});
