import { sum } from "../../src/base/collections.ts";
import { isCacheable } from "../../src/prompt/cache.ts";
import { costOfTokens } from "../../src/prompt/cost.ts";
import type { Price } from "../../src/prompt/price.ts";
import type { Prompt } from "../../src/prompt/prompt.ts";
import type { Remedy } from "../../src/prompt/remedy.ts";
import type { Heartbeat, Setting } from "../../src/prompt/settings.ts";
import { baseSources } from "../../src/prompt/totals.ts";

const HOUR_SECONDS = 3600;
const DAY_SECONDS = 24 * HOUR_SECONDS;
const MONTH_DAYS = 30;
const SLOWER_HOURS = [1, 2, 3, 4, 6, 8, 12, 24];

/** What idle beats may cost in a month before they are worth a finding. */
export const MONTHLY_DOLLARS = 10;

/** An idle day's beats. */
export interface Beats {
  perDay: number;
  /** Each beat's share of the base prompt. The conversation comes on top. */
  tokens: number;
  /** Whether a beat finds the cache of the one before. Undefined where the provider promises no lifetime. */
  isWarm: boolean | undefined;
  /** The least that a month of them costs. Absent where the model has no price. */
  month?: { dollars: number; price: Price };
}

export function beatsOf(main: Prompt, { everySeconds, activeSeconds = DAY_SECONDS, isLight, own }: Heartbeat): Beats {
  const prompt = { ...main, settings: { ...main.settings, ...own } };
  const lifetime = isCacheable(prompt) ? prompt.settings.caching?.value.lifetimeSeconds : 0;
  const isWarm = lifetime === undefined ? undefined : everySeconds < lifetime;
  const perDay = activeSeconds / everySeconds;
  const sent = baseSources(prompt).filter(({ kind }) => !isLight || kind !== "instructions");
  const tokens = sum(sent, (source) => source.tokens);
  const cost = costOfTokens(prompt, tokens);
  const month = cost && {
    dollars: (isWarm === false ? cost.cold : cost.cached) * perDay * MONTH_DAYS,
    price: cost.price,
  };
  return { perDay, tokens, isWarm, month };
}

/** The lifetime of the cache that each beat comes too late for, if that is a fault. */
export function missedLifetime({ settings: { caching } }: Prompt, beat: Heartbeat): number | undefined {
  const lifetime = caching?.value.lifetimeSeconds;
  // A light and isolated beat is the cheap kind, and neither a daily one nor one on another model keeps anything warm.
  const isExcused = (beat.isLight && beat.isIsolated) || beat.everySeconds >= DAY_SECONDS || beat.own;
  return lifetime === undefined || isExcused || beat.everySeconds < lifetime ? undefined : lifetime;
}

/** One fix for both the cache and the cost: keep a long cache warm, or else the most small beats that the money buys. */
export function heartbeatRemedy(prompt: Prompt, { remedy, value }: Setting<Heartbeat>, mostDollars: number): Remedy {
  if (remedy) return remedy;
  const slower = SLOWER_HOURS.map((hours) => hours * HOUR_SECONDS).filter((seconds) => seconds > value.everySeconds);
  const isAffordable = (everySeconds: number): boolean =>
    (beatsOf(prompt, { ...value, everySeconds, isLight: true }).month?.dollars ?? 0) <= mostDollars;
  return value.thinOut([value.everySeconds, ...slower].find(isAffordable) ?? 0);
}
