import { sum } from "../../src/base/collections.ts";
import { isCacheable } from "../../src/prompt/cache.ts";
import type { Prompt } from "../../src/prompt/prompt.ts";
import type { Heartbeat } from "../../src/prompt/settings.ts";
import { baseSources } from "../../src/prompt/totals.ts";

export const DAY_SECONDS = 86_400;
export const MONTH_DAYS = 30;

/** An idle day's beats. */
export interface Beats {
  perDay: number;
  /** Each beat's share of the base prompt. The conversation comes on top. */
  tokens: number;
  /** Whether a beat finds the cache of the one before. Undefined where the provider promises no lifetime. */
  isWarm: boolean | undefined;
}

export function beatsOf(prompt: Prompt, { everySeconds, activeSeconds = DAY_SECONDS, isLight }: Heartbeat): Beats {
  const lifetime = isCacheable(prompt) ? prompt.settings.caching?.value.lifetimeSeconds : 0;
  const sent = baseSources(prompt).filter(({ kind }) => !isLight || kind !== "instructions");
  return {
    perDay: activeSeconds / everySeconds,
    tokens: sum(sent, ({ tokens }) => tokens),
    isWarm: lifetime === undefined ? undefined : everySeconds < lifetime,
  };
}
