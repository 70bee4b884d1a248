import { defineRule } from "../../src/findings/rule.ts";
import { reportProblems } from "../shared/problems.ts";

export default defineRule({
  id: "pricing-override",
  group: "settings",
  severity: "warning",
  summary: "Hand-written prices drop the model's tiers, or their tiers are malformed",
  options: {},
  check: (context) => reportProblems(context, "pricing-override"),
});
