import { defineRule } from "../../src/findings/rule.ts";
import { reportProblems } from "../shared/problems.ts";
import { SETTING_TRAITS } from "../shared/settings.ts";

export default defineRule({
  id: "pricing-override",
  group: "settings",
  severity: "warning",
  summary: "Hand-written prices drop the model's tiers, or their tiers are malformed",
  options: {},
  traits: SETTING_TRAITS,
  check: (context) => reportProblems(context, "pricing-override"),
});
