import type { FileTree } from "../files/file-tree.ts";
import type { CacheDetail, CostDetail, MonthDetail } from "../findings/result.ts";
import { cacheMinimum, isCacheable, stablePrefix } from "../prompt/cache.ts";
import { costOfTokens, priceOf } from "../prompt/cost.ts";
import { cents, monthOf, totalOf } from "../prompt/month.ts";
import type { Prompt, Source } from "../prompt/prompt.ts";
import { unattendedOf } from "../prompt/unattended.ts";
import type { Workload } from "../prompt/workload.ts";

export function describeCost(prompt: Prompt, tokens: number): CostDetail | null {
  const cost = costOfTokens(prompt, tokens);
  if (!cost) return null;
  const round = (dollars: number): number => Math.round(dollars * 1e6) / 1e6;
  return {
    model: cost.price.model,
    priceDate: cost.price.date ?? null,
    cold: round(cost.cold),
    cached: round(cost.cached),
  };
}

export function describeMonth(prompt: Prompt, workload: Workload): MonthDetail {
  const month = monthOf(prompt, workload);
  return {
    total: month.unpriced.length ? null : totalOf(month),
    interactive: priceOf(prompt) ? cents(month.interactive) : null,
    unattended: unattendedOf(prompt).every(({ dollars }) => dollars) ? cents(month.unattended) : null,
    unpriced: month.unpriced,
  };
}

export function describeCache(tree: FileTree, prompt: Prompt): CacheDetail | null {
  const caching = prompt.settings.caching?.value;
  if (!caching) return null;
  const { tokens, last, endedBy } = stablePrefix(prompt);
  const labelOf = ({ name, path, listing }: Source): string =>
    path && (listing || !name) ? tree.show(path) : `the ${name}`;
  const reason = (): string => {
    if (caching.mode === "off") return "caching is off";
    if (!isCacheable(prompt)) return "the prompt is under the provider's minimum";
    if (endedBy) return `${labelOf(endedBy)} changes ${endedBy.changes?.when}`;
    return caching.mode === "breakpoints" ? "no breakpoint follows" : "the conversation follows";
  };
  return {
    mode: caching.mode,
    lifetimeSeconds: caching.lifetimeSeconds ?? null,
    minimumTokens: cacheMinimum(prompt),
    stableTokens: tokens,
    stableSources: last ? prompt.sources.indexOf(last) + 1 : 0,
    endsAfter: last ? labelOf(last) : null,
    endsBecause: reason(),
  };
}
