import { type ModelId, parseModelId } from "./model-id.ts";
import { CLAUDE_LONG_WRITE, listPrice, type Price, type Tier } from "./price.ts";

/** US dollars for a million tokens. */
interface Rates {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
  cacheWrite1h?: number;
}

/** The `prices` of our config, by model id. */
export type OwnPrices = Readonly<Record<string, Rates>>;

type CacheRates = Omit<Tier, "above" | "output">;

/** What a model with no list price is taken to charge for its cache. */
const CLAUDE_RATIOS: CacheRates = { input: 1, cacheRead: 0.1, cacheWrite: 1.25, longCacheWrite: CLAUDE_LONG_WRITE };
const NO_DISCOUNT: CacheRates = { input: 1, cacheRead: 1, cacheWrite: 1, longCacheWrite: 1 };

const MAKER = /^(?:anthropic|openai|google|deepseek|minimax|mistral(?:ai)?|moonshot(?:ai)?|x-?ai|xiaomi|z-?ai)$/;

/**
 * A key without a provider holds on every route, and one with a provider on that route. An id with no route goes to
 * the model's maker, or, if we know of none, to whoever the key names.
 */
function covers(key: ModelId, id: ModelId, isListed: boolean): boolean {
  if (key.name !== id.name) return false;
  if (id.route.length === 0) return !isListed || key.route.every((provider) => MAKER.test(provider));
  return key.route.every((provider) => id.route.includes(provider));
}

function closeness(key: ModelId, id: ModelId): number {
  return Number(key.release === id.release) - 2 * Math.abs(id.route.length - key.route.length);
}

/** A cache rate that is not written keeps its usual ratio to the input rate. */
function tierOf({ input, output, ...written }: Rates, usual: CacheRates): Tier {
  const scaled = (rate: number): number => (rate * input) / usual.input;
  const { cacheRead = scaled(usual.cacheRead), cacheWrite = scaled(usual.cacheWrite) } = written;
  const longer = usual.longCacheWrite > usual.cacheWrite ? scaled(usual.longCacheWrite) : 0;
  const longCacheWrite = written.cacheWrite1h ?? Math.max(cacheWrite, longer);
  return { above: 0, input, output, cacheRead, cacheWrite, longCacheWrite };
}

/** The price that our config gives a model, under the key that is closest to its id. */
export function ownPrice(prices: OwnPrices | undefined, model: string, time?: number): Price | undefined {
  if (!prices) return undefined;
  const id = parseModelId(model);
  const listed = listPrice(model, time);
  const [best] = Object.entries(prices)
    .map(([written, rates]) => ({ written, rates, key: parseModelId(written) }))
    .filter(({ key }) => covers(key, id, listed !== undefined))
    .sort((a, b) => closeness(b.key, id) - closeness(a.key, id));
  if (!best) return undefined;
  const usual = listed?.tiers[0] ?? (id.name.startsWith("claude-") ? CLAUDE_RATIOS : NO_DISCOUNT);
  return { model: best.written, tiers: [tierOf(best.rates, usual)], window: listed?.window };
}
