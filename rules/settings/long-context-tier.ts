import { count, dollars, number } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { costOf, priceOf } from "../../src/prompt/cost.ts";
import { costSentence } from "../shared/costs.ts";
import { counted } from "../shared/measures.ts";
import { byDefault, contextReach, reportSetting, SETTING_TRAITS } from "../shared/settings.ts";

export default defineRule({
  id: "long-context-tier",
  group: "settings",
  severity: "warning",
  summary: "The context may grow past the size at which the whole request costs more",
  options: {},
  traits: SETTING_TRAITS,
  measure: counted("past the point where the price rises"),
  *check({ prompts }) {
    for (const prompt of prompts) {
      const { compaction, window } = prompt.settings;
      const [base, ...higher] = priceOf(prompt)?.tiers ?? [];
      const tier = higher.find(({ input }) => base && input > base.input);
      const reach = contextReach(prompt);
      if (!base || !tier || !reach || reach <= tier.above) continue;
      // Compaction that is off has a rule of its own.
      const levers = [compaction?.value.isOn ? compaction : undefined, window].filter((setting) => setting?.remedy);
      const lever = levers.find((setting) => setting?.origin !== "default") ?? levers[0];
      if (!lever) continue;
      const cost = costSentence(
        prompt,
        reach,
        ({ price }) =>
          `Uncached, one costs ${dollars(costOf(price, { fresh: tier.above }))} at that point and ${dollars(costOf(price, { fresh: reach }))} at the most`,
      );
      yield* reportSetting(
        prompt,
        lever,
        (agents) => [
          `The context in ${agents} can reach ${count(reach, "token")}${byDefault(lever)}, and the price rises past ${number(tier.above)}`,
          `The whole request then costs ${dollars(tier.input)} a million input tokens instead of ${dollars(base.input)}.${cost}`,
        ],
        { harm: { value: reach - tier.above, unit: "token" } },
      );
    }
  },
});
