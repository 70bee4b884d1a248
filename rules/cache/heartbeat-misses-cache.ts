import { count, dollars, duration, priceBasis } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { beatsOf, heartbeatRemedy, MONTHLY_DOLLARS, missedLifetime } from "../shared/heartbeats.ts";
import { counted } from "../shared/measures.ts";
import { reportSetting, SETTING_TRAITS } from "../shared/settings.ts";

export default defineRule({
  id: "heartbeat-misses-cache",
  group: "cache",
  severity: "warning",
  summary: "Each heartbeat comes after the prompt cache has expired",
  options: {},
  traits: SETTING_TRAITS,
  measure: counted("a day"),
  *check({ prompts }) {
    for (const prompt of prompts) {
      const { heartbeat, caching } = prompt.settings;
      const lifetime = heartbeat && missedLifetime(prompt, heartbeat.value);
      if (!heartbeat || lifetime === undefined) continue;
      const { everySeconds, isIsolated } = heartbeat.value;
      const { perDay, tokens, month } = beatsOf(prompt, heartbeat.value);
      const beats = Math.max(1, Math.round(perDay));
      const cost = month?.dollars
        ? ` That is at least ${dollars(month.dollars)} a month (${priceBasis(month.price.model, month.price.date)}).`
        : "";
      // The pair is the user's doing if they wrote either half.
      const written = heartbeat.origin === "default" && caching?.origin === "file" ? caching : heartbeat;
      yield* reportSetting(
        prompt,
        { ...written, remedy: heartbeatRemedy(prompt, heartbeat, MONTHLY_DOLLARS) },
        (agents) => [
          `A heartbeat every ${duration(everySeconds)} misses the cache of ${agents}, which lasts ${duration(lifetime)}`,
          `An idle day has ${count(beats, "beat")}. Each writes ${count(tokens, "token")} again${isIsolated ? "" : ", and the conversation too"}.${cost}`,
        ],
        { harm: { value: beats, unit: "beat" }, dollars: month?.dollars },
      );
    }
  },
});
