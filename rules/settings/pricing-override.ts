import { defineRule } from "../../src/findings/rule.ts";
import { reportProblems } from "../shared/problems.ts";
import { SETTING_TRAITS } from "../shared/settings.ts";

export default defineRule({
  id: "pricing-override",
  group: "settings",
  severity: "warning",
  summary: "Prices in your config leave out the model's price tiers, or define them wrongly",
  options: {},
  traits: SETTING_TRAITS,
  check: (context) => reportProblems(context, "pricing-override"),
});
