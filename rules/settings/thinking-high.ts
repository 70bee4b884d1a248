import { count } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { byDefault, reportSetting, SETTING_TRAITS } from "../shared/settings.ts";

const TOP_EFFORTS = ["xhigh", "max", "ultra"];

export default defineRule({
  id: "thinking-high",
  group: "settings",
  severity: "warning",
  summary: "One of the top effort levels, or a very large thinking budget, applies to every turn",
  options: { budgetTokens: 30_000 },
  traits: { ...SETTING_TRAITS, isInSummary: true },
  measure: {
    describe: ({ value, unit }) =>
      unit === "level" ? `${TOP_EFFORTS[value - 1] ?? "the top"} effort` : `${count(value, unit)} of thinking`,
  },
  *check({ prompts }, options) {
    for (const prompt of prompts) {
      const { thinking } = prompt.settings;
      if (!thinking) continue;
      const { mode, effort = "", budgetTokens = 0, sideEffect = "" } = thinking.value;
      const isTop = mode === "effort" && (thinking.value.isTop || TOP_EFFORTS.includes(effort));
      if (!isTop && !(mode === "budget" && budgetTokens > options.budgetTokens)) continue;
      const level = isTop
        ? `at ${effort} effort${thinking.value.isTop ? " (the top level)" : ""}`
        : `for up to ${count(budgetTokens, "token")}`;
      yield* reportSetting(
        prompt,
        thinking,
        (agents) => [
          `Every turn in ${agents} thinks ${level}${byDefault(thinking)}`,
          `Thinking is billed as output, for routine steps too. ${sideEffect}`.trimEnd(),
        ],
        {
          harm: isTop
            ? { value: TOP_EFFORTS.indexOf(effort) + 1, unit: "level" }
            : { value: budgetTokens, unit: "token" },
        },
      );
    }
  },
});
