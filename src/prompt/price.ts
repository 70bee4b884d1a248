import { readFileSync } from "node:fs";
import { builtPath } from "../base/built.ts";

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
  /** The day on which these list prices held. Absent for the user's own. */
  date?: string;
  /** From the cheapest up; the first is above 0. */
  tiers: readonly [Tier, ...Tier[]];
  /** The API's context window, which an agent may not use in full. */
  window?: number;
}

/** What the build extracts from @pydantic/genai-prices, by `priceKey`. */
export type PriceTable = Record<string, Price>;

/** A model's id without what agents and providers put around it: a prefix, a date, a window or a release stage. */
export function priceKey(model: string): string {
  return model
    .toLowerCase()
    .replace(/^.*[/:](?=[a-z])/, "")
    .replace(/\[1m\]$/, "")
    .replace(/[-@](?:\d{8}|\d{4}-\d\d-\d\d|latest|preview)$/, "")
    .replaceAll(".", "-");
}

let table: PriceTable | undefined;

/** Only an exact id has a price: a newer version of a known model does not take its predecessor's. */
export function listPrice(model: string): Price | undefined {
  table ??= JSON.parse(readFileSync(builtPath("prices.json"), "utf8")) as PriceTable;
  return Object.hasOwn(table, priceKey(model)) ? table[priceKey(model)] : undefined;
}
