import { lazyTable } from "../base/built.ts";
import { isLocal, parseModelId } from "./model-id.ts";

/** US dollars for a million tokens, once a request's total input is over `above`. */
export interface Tier {
  above: number;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** For an entry that lasts an hour. */
  longCacheWrite: number;
}

export interface Price {
  model: string;
  /** The catalogue that lists it, with its version. Absent for the user's own, and so is `date`. */
  source?: string;
  /** A day on which these list prices held: the catalogue's own, or the nearest to it. */
  date?: string;
  /** From the cheapest up; the first is above 0. */
  tiers: readonly [Tier, ...Tier[]];
  /** The API's context window, which an agent may not use in full. */
  window?: number;
}

/** A model's last known price, and those before it, oldest first. Each ends at `until`, in milliseconds since 1970. */
export interface PriceHistory extends Price {
  earlier?: { until: number; price: Price }[];
}

/** What the build extracts from the catalogues, by a model's release and by its name. */
export type PriceTable = Record<string, PriceHistory>;

/** Anthropic bills an hour's cache entry at this multiple of the input rate. */
export const CLAUDE_LONG_WRITE = 2;

/** A model's id without what agents and providers put around it: a prefix, a date, a window or a release stage. */
export function priceKey(model: string): string {
  return parseModelId(model).name;
}

const historyOf = lazyTable<PriceHistory>("prices.tsv");

/**
 * The maker's price at a time, in milliseconds since 1970. Only an exact id has one: a newer version of a known model
 * does not take its predecessor's. Nor has a model that runs on the user's own machine.
 */
export function listPrice(model: string, time = Date.now()): Price | undefined {
  const id = parseModelId(model);
  const history = isLocal(id) ? undefined : (historyOf(id.release) ?? historyOf(id.name));
  return history?.earlier?.find(({ until }) => time < until)?.price ?? history;
}
