import { count, dollars, number } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { costOf } from "../../src/prompt/cost.ts";
import { costSentence } from "../shared/costs.ts";
import { reportSetting, SETTING_TRAITS } from "../shared/settings.ts";

export default defineRule({
  id: "compaction-disabled",
  group: "settings",
  severity: "warning",
  summary: "Compaction is off, or starts at a size that the context cannot reach",
  options: {},
  traits: SETTING_TRAITS,
  *check({ prompts }) {
    for (const prompt of prompts) {
      const { compaction, window } = prompt.settings;
      if (!compaction) continue;
      const { isOn, triggerTokens = 0 } = compaction.value;
      const size = window?.value;
      if (isOn && triggerTokens <= (size ?? Infinity)) continue;
      const effect = isOn
        ? `puts compaction out of reach, at ${number(triggerTokens)} tokens,`
        : "turns compaction off";
      const cost = size
        ? costSentence(
            prompt,
            size,
            ({ price }) => `A request of that size costs ${dollars(costOf(price, { fresh: size }))} uncached`,
          )
        : "";
      yield* reportSetting(prompt, compaction, (agents) => [
        `${compaction.name} ${effect} in ${agents}`,
        compaction.value.cause ?? "",
        `A long conversation grows until it overflows the window${size ? ` of ${count(size, "token")}` : ""}.${cost}`,
      ]);
    }
  },
});
