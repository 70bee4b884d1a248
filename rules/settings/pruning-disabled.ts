import { count, dollars } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { costSentence } from "../shared/costs.ts";
import { contextReach, reportSetting, SETTING_TRAITS } from "../shared/settings.ts";

const SAMPLE_TOKENS = 100_000;

export default defineRule({
  id: "pruning-disabled",
  group: "settings",
  severity: "info",
  summary: "A setting turns off the pruning of old tool results",
  options: {},
  traits: SETTING_TRAITS,
  *check({ prompts }) {
    for (const prompt of prompts) {
      const { pruning } = prompt.settings;
      if (!pruning || pruning.value || pruning.origin === "default") continue;
      const cost = costSentence(
        prompt,
        SAMPLE_TOKENS,
        ({ cold, cached }) =>
          `Each ${count(SAMPLE_TOKENS, "token")} of them cost ${dollars(cached)} a request, or ${dollars(cold)} on a cache miss`,
      );
      const reach = contextReach(prompt);
      yield* reportSetting(prompt, pruning, (agents) => [
        `${pruning.name} turns off the pruning of old tool results in ${agents}${reach ? `, so they can fill ${count(reach, "token")}` : ""}`,
        `They are sent with every request until the conversation is compacted.${cost}`,
      ]);
    }
  },
});
