import { count, duration, priceBasis } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { heartbeatRuns } from "../../src/prompt/unattended.ts";
import {
  beatsPerDay,
  heartbeatRemedy,
  MONTHLY_DOLLARS,
  missedLifetime,
  monthWords,
  severityOf,
} from "../shared/heartbeats.ts";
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
      const runs = heartbeatRuns(prompt, heartbeat.value);
      const { tokens, dollars: month, price, condition } = runs;
      const isSure = !caching?.value.mayOutlast;
      if (!isSure && (month?.most ?? 0) <= MONTHLY_DOLLARS) continue;
      const beats = beatsPerDay(heartbeat.value);
      const cost = month?.most ? `: ${monthWords(month, condition)}` : condition ? ` ${condition}` : "";
      const basis = month?.most && price ? ` (${priceBasis(price.model, price.date)})` : "";
      // The pair is the user's doing if they wrote either half.
      const written = heartbeat.origin === "default" && caching?.origin === "file" ? caching : heartbeat;
      const isSlight = !isSure && (month?.least ?? 0) <= MONTHLY_DOLLARS;
      yield* reportSetting(
        prompt,
        { ...written, remedy: heartbeatRemedy(prompt, heartbeat, MONTHLY_DOLLARS) },
        (agents) => [
          `A heartbeat every ${duration(everySeconds)} ${isSure ? "misses" : "may miss"} the cache of ${agents}, ` +
            `which lasts ${isSure ? "" : "at least "}${duration(lifetime)}${cost}`,
          `An idle day has ${count(beats, "beat")}. Each ${isSure ? "" : "miss "}writes ${count(tokens, "token")} ` +
            `again${isIsolated ? "" : ", and the conversation too"}${basis}.`,
        ],
        {
          harm: { value: beats, unit: "beat" },
          dollars: month?.least,
          maxSeverity: isSlight ? "info" : severityOf(written, runs),
        },
      );
    }
  },
});
