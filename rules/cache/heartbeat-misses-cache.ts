import { count, dollars, duration } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { costSentence } from "../shared/costs.ts";
import { beatsOf, DAY_SECONDS, MONTH_DAYS } from "../shared/heartbeats.ts";
import { reportSetting } from "../shared/settings.ts";

export default defineRule({
  id: "heartbeat-misses-cache",
  group: "cache",
  severity: "warning",
  summary: "Each heartbeat comes after the prompt cache has expired",
  options: {},
  *check({ prompts }) {
    for (const prompt of prompts) {
      const { heartbeat, caching } = prompt.settings;
      const lifetime = caching?.value.lifetimeSeconds;
      if (!heartbeat || !caching || lifetime === undefined || caching.value.mode === "off") continue;
      const { everySeconds, isLight, isIsolated } = heartbeat.value;
      // A light and isolated beat is the cheap kind, and a daily one is not meant to keep anything warm.
      if (everySeconds < lifetime || (isLight && isIsolated) || everySeconds >= DAY_SECONDS) continue;
      const { perDay, tokens } = beatsOf(prompt, heartbeat.value);
      const beats = Math.max(1, Math.round(perDay));
      const cost = costSentence(
        prompt,
        tokens,
        ({ cold }) => `That is at least ${dollars(cold * perDay * MONTH_DAYS)} a month`,
      );
      // The pair is the user's doing if they wrote either half.
      const written =
        heartbeat.origin === "default" && caching.origin === "file"
          ? { ...caching, remedy: heartbeat.remedy }
          : heartbeat;
      yield* reportSetting(
        prompt,
        written,
        (agents) =>
          `A heartbeat every ${duration(everySeconds)} misses the cache of ${agents}, which lasts ${duration(lifetime)}\n` +
          `An idle day has ${count(beats, "beat")}. Each writes ${count(tokens, "token")} again${isIsolated ? "" : ", and the conversation too"}.${cost}`,
        beats,
      );
    }
  },
});
