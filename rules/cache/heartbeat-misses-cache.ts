import { count, duration } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { totalsOf } from "../../src/prompt/totals.ts";
import { reportSetting } from "../shared/settings.ts";

const DAY_SECONDS = 86_400;

export default defineRule({
  id: "heartbeat-misses-cache",
  group: "cache",
  severity: "warning",
  summary: "Each heartbeat comes after the prompt cache has expired",
  options: {},
  *check({ prompts, root }) {
    for (const prompt of prompts) {
      const { heartbeat, caching } = prompt.settings;
      const lifetime = caching?.value.mode === "off" ? undefined : caching?.value.lifetimeSeconds;
      if (!heartbeat || lifetime === undefined) continue;
      const { everySeconds, activeSeconds = DAY_SECONDS, isLight, isIsolated } = heartbeat.value;
      // A light and isolated beat is the cheap kind, and a daily one is not meant to keep anything warm.
      if (everySeconds < lifetime || (isLight && isIsolated) || everySeconds >= DAY_SECONDS) continue;
      const beats = Math.max(1, Math.floor(activeSeconds / everySeconds));
      const { total, builtin } = totalsOf(prompt, root);
      const tokens = isLight ? builtin : total;
      // The pair is the user's doing if they wrote either half.
      const written =
        heartbeat.origin === "default" && caching?.origin === "file"
          ? { ...caching, remedy: heartbeat.remedy }
          : heartbeat;
      yield* reportSetting(
        prompt,
        written,
        (agents) =>
          `A heartbeat every ${duration(everySeconds)} misses the cache of ${agents}, which lasts ${duration(lifetime)}\n` +
          `An idle day has ${count(beats, "beat")}. Each writes ${count(tokens, "token")} again${isIsolated ? "" : ", and the conversation too"}.`,
        beats,
      );
    }
  },
});
