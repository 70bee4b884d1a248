import { count, dollars, number } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import type { Prompt } from "../../src/prompt/prompt.ts";
import type { OutputCap } from "../../src/prompt/settings.ts";
import { costSentence, tokensUnder } from "../shared/costs.ts";
import { reportSetting, SETTING_TRAITS } from "../shared/settings.ts";

/** A baseline is JSON, which has no infinity. */
const NO_CAP = Number.MAX_SAFE_INTEGER;

function costOfOne(prompt: Prompt, cap: OutputCap): string {
  const tokens = tokensUnder(prompt, cap);
  if (tokens === undefined) return "";
  return costSentence(
    prompt,
    tokens,
    ({ cold, cached }) => `At full size that costs about ${dollars(cold)}, then ${dollars(cached)} a request`,
  );
}

export default defineRule({
  id: "tool-output-cap",
  group: "settings",
  severity: "warning",
  summary: "A limit on tool output, memory reads or start-up notes is off or far above its default",
  options: { times: 3 },
  traits: SETTING_TRAITS,
  measure: { describe: ({ value, unit }) => (value < NO_CAP ? `a cap of ${count(value, unit)}` : "no cap") },
  *check({ prompts }, options) {
    for (const prompt of prompts) {
      for (const cap of prompt.settings.outputCaps ?? []) {
        const { of, unit, limit, defaultLimit, ceiling = Infinity } = cap.value;
        const most = Math.min(limit, ceiling);
        const isOff = limit === Infinity;
        if (limit <= defaultLimit || (!isOff && most <= options.times * defaultLimit)) continue;
        const effect = isOff ? `turns off the cap on ${of}` : `raises the cap on ${of} to ${count(limit, unit)}`;
        const bound = ceiling < limit ? `, and another limit still cuts at ${number(ceiling)}` : "";
        yield* reportSetting(
          prompt,
          cap,
          (agents) => [
            `${cap.name} ${effect} in ${agents}`,
            `The default is ${count(defaultLimit, unit)}${bound}. What gets in is sent again with each later request.${costOfOne(prompt, cap.value)}`,
          ],
          { harm: { value: Math.min(most, NO_CAP), unit } },
        );
      }
    }
  },
});
