import { isCacheable } from "./cache.ts";
import { listPrice, type Price, type Tier } from "./price.ts";
import type { Prompt } from "./prompt.ts";
import { modelEstimate } from "./totals.ts";

const HOUR_SECONDS = 3600;

/** A request's input in the model's own tokens. */
export interface Usage {
  fresh?: number;
  read?: number;
  written?: number;
  /** Whether what is written lasts an hour. */
  isLong?: boolean;
}

/** Total input picks one tier, and that prices the whole request. */
function tierFor({ tiers }: Price, totalInput: number): Tier {
  return tiers.findLast(({ above }) => totalInput > above) ?? tiers[0];
}

/** In US dollars. */
export function costOf(price: Price, { fresh = 0, read = 0, written = 0, isLong }: Usage): number {
  const tier = tierFor(price, fresh + read + written);
  return (
    (fresh * tier.input + read * tier.cacheRead + written * (isLong ? tier.longCacheWrite : tier.cacheWrite)) / 1e6
  );
}

/** The user's own price, else the list price. Undefined for a model that has neither. */
export function priceOf({ settings: { price, model } }: Prompt): Price | undefined {
  return price?.value ?? (model && listPrice(model.value));
}

export interface Cost {
  price: Price;
  /** When the cache does not hold these tokens, and when it does. */
  cold: number;
  cached: number;
}

/** What some o200k tokens of a prompt cost in one request. */
export function costOfTokens(prompt: Prompt, o200kTokens: number, price = priceOf(prompt)): Cost | undefined {
  if (!price) return undefined;
  const tokens = modelEstimate(prompt, o200kTokens);
  const fresh = costOf(price, { fresh: tokens });
  if (!isCacheable(prompt)) return { price, cold: fresh, cached: fresh };
  const isLong = (prompt.settings.caching?.value.lifetimeSeconds ?? 0) >= HOUR_SECONDS;
  return { price, cold: costOf(price, { written: tokens, isLong }), cached: costOf(price, { read: tokens }) };
}
