import { CLAUDE_LONG_WRITE, type Price, type Tier } from "../../src/prompt/price.ts";
import saved from "./gaps.json" with { type: "json" };

/** As pi-ai gives them, in US dollars for a million tokens. */
interface Rates {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface Gap {
  cost: Rates & { tiers?: (Rates & { inputTokensAbove: number })[] };
  window?: number;
}

/** What `npm run prices` saves in `gaps.json`: the models that the catalogue lacks. */
export interface Gaps {
  source: string;
  license: string;
  author: string;
  date: string;
  models: Record<string, Gap>;
}

const GAPS: Gaps = saved;

export const GAPS_NOTICE = `${GAPS.source} (${GAPS.license})

By ${GAPS.author}. Some list prices come from it. Its terms are at https://spdx.org/licenses/${GAPS.license}.html`;

/** A cache rate of 0 means that those tokens are billed as plain input. No rate is given for an hour's entry. */
function tierOf(model: string, above: number, { input, output, cacheRead, cacheWrite }: Rates): Tier {
  const write = cacheWrite || input;
  const longCacheWrite = model.startsWith("claude-") ? CLAUDE_LONG_WRITE * input : write;
  return { above, input, output, cacheRead: cacheRead || input, cacheWrite: write, longCacheWrite };
}

export function gapPrices(): [id: string, Price][] {
  return Object.entries(GAPS.models).map(([model, { cost, window }]) => {
    const higher = (cost.tiers ?? []).map((rates) => tierOf(model, rates.inputTokensAbove, rates));
    return [model, { model, source: GAPS.source, date: GAPS.date, tiers: [tierOf(model, 0, cost), ...higher], window }];
  });
}
