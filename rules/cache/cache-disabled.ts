import { count, dollars } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { costOfTokens } from "../../src/prompt/cost.ts";
import { interactiveCost } from "../../src/prompt/month.ts";
import type { Prompt } from "../../src/prompt/prompt.ts";
import { baseTokens } from "../../src/prompt/totals.ts";
import { costSentence } from "../shared/costs.ts";
import { counted } from "../shared/measures.ts";
import { reportSetting, SETTING_TRAITS } from "../shared/settings.ts";

export default defineRule({
  id: "cache-disabled",
  group: "cache",
  severity: "warning",
  summary: "A setting turns prompt caching off",
  options: {},
  traits: SETTING_TRAITS,
  measure: { ...counted("sent uncached in each request"), followsPrompt: true },
  *check({ prompts }) {
    for (const prompt of prompts) {
      const { caching } = prompt.settings;
      if (caching?.value.mode !== "off" || caching.origin === "default") continue;
      const total = baseTokens(prompt);
      const withCache: Prompt = {
        ...prompt,
        settings: { ...prompt.settings, caching: { ...caching, value: { mode: "automatic" } } },
      };
      const cached = costOfTokens(withCache, total)?.cached ?? 0;
      const cost = costSentence(
        prompt,
        total,
        ({ cold }) => `The base prompt costs ${dollars(cold)} each time, against ${dollars(cached)} cached`,
      );
      yield* reportSetting(
        prompt,
        caching,
        (agents) => [
          `${caching.name} turns the prompt cache off in ${agents}`,
          `Every request pays in full for ${count(total, "token")} and the whole conversation.${cost}`,
        ],
        {
          harm: { value: total, unit: "token" },
          wasted: (_, workload) =>
            (interactiveCost(prompt, workload) ?? 0) - (interactiveCost(withCache, workload) ?? 0),
        },
      );
    }
  },
});
