import { count } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { monthOfTokens } from "../../src/prompt/month.ts";
import { counted } from "../shared/measures.ts";
import { reportSetting, SETTING_TRAITS } from "../shared/settings.ts";

export default defineRule({
  id: "eager-tools",
  group: "settings",
  severity: "warning",
  summary: "A setting turns deferred tool loading off",
  options: {},
  traits: SETTING_TRAITS,
  measure: counted("more in each request"),
  *check({ prompts }) {
    for (const prompt of prompts) {
      const { eagerTools } = prompt.settings;
      if (!eagerTools?.value) continue;
      const tokens = eagerTools.value;
      yield* reportSetting(
        prompt,
        eagerTools,
        (agents) => [
          `${eagerTools.name} turns deferred tool loading off in ${agents}`,
          `Every request carries ${count(tokens, "more token")} of tool definitions, used or not.`,
        ],
        { harm: { value: tokens, unit: "token" }, wasted: (_, workload) => monthOfTokens(prompt, workload, tokens) },
      );
    }
  },
});
