import { count, dollars, duration, priceBasis } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import type { Prompt } from "../../src/prompt/prompt.ts";
import type { Heartbeat } from "../../src/prompt/settings.ts";
import { beatsOf, heartbeatRemedy, MONTHLY_DOLLARS, missedLifetime } from "../shared/heartbeats.ts";
import { byDefault, reportSetting, SETTING_TRAITS } from "../shared/settings.ts";

/** Beats this late in an hour's cache are the fewest that keep it warm. */
const KEEP_WARM_SECONDS = 55 * 60;

function isExcused(prompt: Prompt, beat: Heartbeat, isWarm: boolean | undefined): boolean {
  // heartbeat-misses-cache gives the same figure and the same fix.
  return missedLifetime(prompt, beat) !== undefined || (isWarm === true && beat.everySeconds >= KEEP_WARM_SECONDS);
}

export default defineRule({
  id: "heartbeat-cost",
  group: "settings",
  severity: "warning",
  summary: "Heartbeats cost much even while the agent is idle",
  options: { dollars: MONTHLY_DOLLARS },
  traits: SETTING_TRAITS,
  measure: { describe: ({ value }) => `${dollars(value)} a month`, followsPrompt: true },
  *check({ prompts }, options) {
    for (const prompt of prompts) {
      const { heartbeat } = prompt.settings;
      if (!heartbeat) continue;
      const { everySeconds, isIsolated } = heartbeat.value;
      const { perDay, tokens, isWarm, month } = beatsOf(prompt, heartbeat.value);
      if (!month || month.dollars <= options.dollars || isExcused(prompt, heartbeat.value, isWarm)) continue;
      const rate = isWarm === false ? "uncached" : isWarm ? "from the cache" : "at best from the cache";
      yield* reportSetting(
        prompt,
        { ...heartbeat, remedy: heartbeatRemedy(prompt, heartbeat, options.dollars) },
        (agents) => [
          `Idle heartbeats cost at least ${dollars(month.dollars)} a month in ${agents}`,
          `One comes every ${duration(everySeconds)}${byDefault(heartbeat)}, ${count(Math.max(1, Math.round(perDay)), "beat")} a day. ` +
            `Each sends ${count(tokens, "token")} ${rate}${isIsolated ? "" : ", and the conversation on top"} ` +
            `(${priceBasis(month.price.model, month.price.date)}).`,
        ],
        { harm: { value: month.dollars, unit: "dollar" }, dollars: month.dollars },
      );
    }
  },
});
