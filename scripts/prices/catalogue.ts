import { calcPrice, findProvider, type MatchLogic, type ModelInfo, type ModelPrice } from "@pydantic/genai-prices";
import type { Price, PriceHistory, Tier } from "../../src/prompt/price.ts";

/** The installed release and its day. A test fails when the package moves without them. */
export const CATALOGUE = { name: "@pydantic/genai-prices", version: "0.1.13", date: "2026-10-15" };
const DAY = 86_400_000;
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

/** Where a price changes with the hour, this is the one at noon UTC. */
function priceOn(day: number, providerId: string, { id, context_window }: ModelInfo): Price | undefined {
  const timestamp = new Date(day + DAY / 2);
  const prices = calcPrice({}, id, { providerId, timestamp })?.model_price;
  if (!prices?.input_mtok || !prices.output_mtok) return undefined;
  const starts = typeof prices.input_mtok === "object" ? prices.input_mtok.tiers.map(({ start }) => start) : [];
  return {
    model: id,
    source: `${CATALOGUE.name} ${CATALOGUE.version}`,
    date: timestamp.toISOString().slice(0, 10),
    tiers: [tierAt(prices, 0), ...starts.map((start) => tierAt(prices, start))],
    window: context_window,
  };
}

function historyOf(providerId: string, model: ModelInfo): PriceHistory | undefined {
  const changes = (Array.isArray(model.prices) ? model.prices : []).flatMap(({ constraint }) =>
    constraint?.type === "start_date" ? Date.parse(constraint.start_date) : [],
  );
  const between = (from = -Infinity, until = Infinity): Price | undefined =>
    priceOn(Math.min(Math.max(Date.parse(CATALOGUE.date), from), until - DAY), providerId, model);
  const earlier = changes.flatMap((until, index) => {
    const price = between(changes[index - 1], until);
    return price ? { until, price } : [];
  });
  const last = between(changes.at(-1));
  return last && earlier.length ? { ...last, earlier } : last;
}

/** The model makers' own prices, under each id that the catalogue knows a model by. */
export function cataloguePrices(): [id: string, PriceHistory][] {
  return PROVIDERS.flatMap((providerId) =>
    (findProvider({ providerId })?.models ?? []).flatMap((model) => {
      const history = historyOf(providerId, model);
      return history ? [model.id, ...namesIn(model.match)].map((id): [string, PriceHistory] => [id, history]) : [];
    }),
  );
}
