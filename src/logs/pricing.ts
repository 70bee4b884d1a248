import type { Dollars } from "../findings/usage-result.ts";
import { tierFor } from "../prompt/cost.ts";
import type { Price, Tier } from "../prompt/price.ts";
import { DAY_MS } from "./days.ts";
import type { LoggedRequest, Tokens } from "./log.ts";

/** The price of a model at a time, or today's where the time is not known. */
export type PriceLookup = (model: string, time: number | undefined) => Price | undefined;

export function promptOf({ input, cacheRead, cacheWrite }: Tokens): number {
  return input + cacheRead + cacheWrite;
}

/** Gives a request's rates, with one look-up for each model and day. Prices change at midnight, UTC. */
export class Tariff {
  readonly #lookUp: PriceLookup;
  readonly #known = new Map<string, Map<number | undefined, Price | undefined>>();

  constructor(lookUp: PriceLookup) {
    this.#lookUp = lookUp;
  }

  ratesOf(request: LoggedRequest): Tier | undefined {
    const { model, time } = request;
    const day = time && Math.floor(time / DAY_MS);
    let byDay = this.#known.get(model);
    if (!byDay) {
      byDay = new Map();
      this.#known.set(model, byDay);
    }
    if (!byDay.has(day)) byDay.set(day, this.#lookUp(model, time));
    const price = byDay.get(day);
    return price && tierFor(price, promptOf(request));
  }

  /** The models that were asked for and had such a price on some day. */
  modelsWith(test: (price: Price | undefined) => boolean): string[] {
    return [...this.#known].flatMap(([model, byDay]) => ([...byDay.values()].some(test) ? model : [])).sort();
  }
}

/** What the first tokens of a prompt cost. A prompt is read, then written for an hour, then for less, then fresh. */
export function costOfStart(request: Tokens, rates: Tier, tokens: number): number {
  const read = Math.min(tokens, request.cacheRead);
  const written = Math.min(tokens - read, request.cacheWrite);
  const long = Math.min(written, request.cacheWrite1h);
  const fresh = tokens - read - written;
  const writing = long * rates.longCacheWrite + (written - long) * rates.cacheWrite;
  return (read * rates.cacheRead + writing + fresh * rates.input) / 1e6;
}

export function costOfRequest(request: Tokens, rates: Tier): number {
  return costOfStart(request, rates, promptOf(request)) + (request.output * rates.output) / 1e6;
}

/** Takes off the noise of floating point. */
export function tidy(dollars: Dollars): Dollars {
  return dollars === null ? null : Math.round(dollars * 1e8) / 1e8;
}
