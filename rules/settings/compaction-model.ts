import { count, dollars } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { costOf, priceOf } from "../../src/prompt/cost.ts";
import { priceKey } from "../../src/prompt/price.ts";
import { costSentence } from "../shared/costs.ts";
import { byDefault, contextReach, reportSetting, SETTING_TRAITS } from "../shared/settings.ts";

export default defineRule({
  id: "compaction-model",
  group: "settings",
  severity: "info",
  summary: "An expensive main model writes the compaction summaries",
  options: { inputPrice: 4 },
  traits: SETTING_TRAITS,
  measure: { describe: ({ value }) => `${dollars(value)} a million tokens` },
  *check({ prompts }, options) {
    for (const prompt of prompts) {
      const { compaction, compactionModel, model } = prompt.settings;
      if (!compactionModel || !model || compaction?.value.isOn === false) continue;
      if (priceKey(compactionModel.value ?? model.value) !== priceKey(model.value)) continue;
      const input = priceOf(prompt)?.tiers[0].input;
      if (input === undefined || input < options.inputPrice) continue;
      const fresh = contextReach(prompt);
      const cost = costSentence(prompt, fresh ?? 0, ({ price }) =>
        fresh
          ? `Each one reads up to ${count(fresh, "token")}, for ${dollars(costOf(price, { fresh }))} uncached`
          : "Each one reads the whole context",
      );
      yield* reportSetting(
        prompt,
        compactionModel,
        (agents) => [
          `The main model writes the compaction summaries in ${agents}${byDefault(compactionModel)}`,
          `${model.value} costs ${dollars(input)} a million tokens.${cost}`,
        ],
        { harm: { value: input, unit: "dollar" } },
      );
    }
  },
});
