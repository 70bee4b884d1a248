import { count, dollars, duration, priceBasis } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import type { Prompt } from "../../src/prompt/prompt.ts";
import { findsCache } from "../../src/prompt/routes.ts";
import type { Heartbeat } from "../../src/prompt/settings.ts";
import { heartbeatRuns } from "../../src/prompt/unattended.ts";
import {
  beatsPerDay,
  heartbeatRemedy,
  MONTHLY_DOLLARS,
  missedLifetime,
  monthWords,
  severityOf,
} from "../shared/heartbeats.ts";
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
  summary: "Heartbeats are expensive even while the agent is idle",
  options: { dollars: MONTHLY_DOLLARS },
  traits: SETTING_TRAITS,
  measure: { describe: ({ value }) => `${dollars(value)} a month`, followsPrompt: true },
  *check({ prompts }, options) {
    for (const prompt of prompts) {
      const { heartbeat } = prompt.settings;
      if (!heartbeat) continue;
      const { everySeconds, isIsolated } = heartbeat.value;
      const runs = heartbeatRuns(prompt, heartbeat.value);
      const { tokens, dollars: month, price, condition } = runs;
      const caching = (heartbeat.value.own ?? prompt.settings).caching?.value;
      const isWarm = caching && findsCache(caching, everySeconds);
      if (!month || !price || month.least <= options.dollars || isExcused(prompt, heartbeat.value, isWarm)) continue;
      const rate = isWarm === false ? "uncached" : isWarm ? "from the cache" : "that the cache may or may not hold";
      yield* reportSetting(
        prompt,
        { ...heartbeat, remedy: heartbeatRemedy(prompt, heartbeat, options.dollars) },
        (agents) => [
          `Idle heartbeats in ${agents} cost ${monthWords(month, condition)}`,
          `One comes every ${duration(everySeconds)}${byDefault(heartbeat)}, ${count(beatsPerDay(heartbeat.value), "beat")} a day. ` +
            `Each sends ${count(tokens, "token")} ${rate}${isIsolated ? "" : ", and the conversation on top"} ` +
            `(${priceBasis(price.model, price.date)}).`,
        ],
        {
          harm: { value: month.least, unit: "dollar" },
          dollars: month.least,
          maxSeverity: severityOf(heartbeat, runs),
        },
      );
    }
  },
});
