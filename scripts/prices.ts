import { calcPrice, findProvider, type MatchLogic, type ModelPrice } from "@pydantic/genai-prices";
import { type Price, type PriceTable, priceKey, type Tier } from "../src/prompt/price.ts";

/** The release date of the installed @pydantic/genai-prices. Move it with that package. */
const PRICE_DATE = "2026-10-15";
const PROVIDERS = ["anthropic", "openai", "google", "deepseek", "minimax", "mistral", "moonshotai", "x-ai", "zai"];

type Rate = ModelPrice[keyof ModelPrice];

function rateAt(rate: Rate, above: number): number | undefined {
  return typeof rate === "object" ? (rate.tiers.findLast(({ start }) => start <= above)?.price ?? rate.base) : rate;
}

/** A provider with no price for a cache read or write bills it as plain input. */
function tierAt(prices: ModelPrice, above: number): Tier {
  const input = rateAt(prices.input_mtok, above) ?? 0;
  const cacheWrite = rateAt(prices.cache_write_mtok, above) ?? input;
  return {
    above,
    input,
    output: rateAt(prices.output_mtok, above) ?? 0,
    cacheRead: rateAt(prices.cache_read_mtok, above) ?? input,
    cacheWrite,
    longCacheWrite: rateAt(prices.cache_write_1h_mtok, above) ?? cacheWrite,
  };
}

function namesIn(match: MatchLogic): string[] {
  if ("or" in match) return match.or.flatMap(namesIn);
  return "equals" in match ? [match.equals] : "starts_with" in match ? [match.starts_with] : [];
}

/** Loading the package takes longer than a whole run, so the build extracts the model makers' own prices. */
export function extractPrices(): PriceTable {
  const table: PriceTable = {};
  for (const providerId of PROVIDERS) {
    for (const { id, match, context_window } of findProvider({ providerId })?.models ?? []) {
      const prices = calcPrice({}, id, { providerId, timestamp: new Date(`${PRICE_DATE}T12:00:00Z`) })?.model_price;
      if (!prices?.input_mtok || !prices.output_mtok) continue;
      const starts = typeof prices.input_mtok === "object" ? prices.input_mtok.tiers.map(({ start }) => start) : [];
      const tiers: Price["tiers"] = [tierAt(prices, 0), ...starts.map((start) => tierAt(prices, start))];
      for (const name of [id, ...namesIn(match)])
        table[priceKey(name)] ??= { model: id, date: PRICE_DATE, tiers, window: context_window };
    }
  }
  return table;
}
