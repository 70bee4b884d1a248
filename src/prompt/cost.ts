import { isCacheable } from "./cache.ts";
import { type OwnPrices, ownPrice } from "./own-prices.ts";
import { listPrice, type Price, type Tier } from "./price.ts";
import type { Prompt } from "./prompt.ts";
import { modelEstimate } from "./totals.ts";

const HOUR_SECONDS = 3600;

/** A request in the model's own tokens. `fresh`, `read` and `written` are its whole input between them. */
export interface Usage {
  fresh?: number;
  read?: number;
  written?: number;
  /** The part of `written` that lasts an hour. `isLong` says that all of it does. */
  writtenLong?: number;
  isLong?: boolean;
  /** With any reasoning. */
  output?: number;
}

/** Total input picks one tier, and that prices the whole request. */
export function tierFor({ tiers }: Price, totalInput: number): Tier {
  return tiers.findLast(({ above }) => totalInput > above) ?? tiers[0];
}

/** In US dollars. */
export function costOf(price: Price, usage: Usage): number {
  const { fresh = 0, read = 0, written = 0, isLong, writtenLong = isLong ? written : 0, output = 0 } = usage;
  const tier = tierFor(price, fresh + read + written);
  const writes = (written - writtenLong) * tier.cacheWrite + writtenLong * tier.longCacheWrite;
  return (fresh * tier.input + read * tier.cacheRead + writes + output * tier.output) / 1e6;
}

/** The price in our config, else the list price at that time or today. The id may have its provider in front. */
export function modelPrice(prices: OwnPrices | undefined, model: string, time?: number): Price | undefined {
  return ownPrice(prices, model, time) ?? listPrice(model, time);
}

/** The price in our config, else that in the agent's, else today's list price. Undefined for a model with none. */
export function priceOf({ prices, settings: { price, model, provider } }: Prompt): Price | undefined {
  if (!model) return price?.value;
  const id = provider ? `${provider.value}/${model.value}` : model.value;
  return ownPrice(prices, id) ?? price?.value ?? listPrice(id);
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
