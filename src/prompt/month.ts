import { sum } from "../base/collections.ts";
import { costOfTokens } from "./cost.ts";
import type { Prompt, Source } from "./prompt.ts";
import { baseSources, baseTokens, tokensOf } from "./totals.ts";
import { unattendedOf } from "./unattended.ts";
import { sessionsPerMonth, type Workload } from "./workload.ts";

/** What a base prompt costs in a month, in US dollars. */
export interface Month {
  interactive: number;
  unattended: number;
  /** The models that have no price, and so count as nothing above. Null stands for a model that the agent does not name. */
  unpriced: (string | null)[];
}

export const cents = (dollars: number): number => Math.round(dollars * 100) / 100;

/** In whole cents, so that it is the sum of its two parts as they are shown. */
export const totalOf = ({ interactive, unattended }: Month): number => cents(cents(interactive) + cents(unattended));

/** A session writes the base prompt to the cache once, and reads it from there in each later request. */
export function interactiveCost(prompt: Prompt, workload: Workload): number | undefined {
  const cost = costOfTokens(prompt, baseTokens(prompt));
  return cost && sessionsPerMonth(workload) * (cost.cold + (workload.requestsPerSession - 1) * cost.cached);
}

export function monthOf(prompt: Prompt, workload: Workload): Month {
  const interactive = interactiveCost(prompt, workload);
  const runs = unattendedOf(prompt);
  const unpriced = runs.flatMap(({ model = null, dollars }) => (dollars ? [] : [model]));
  return {
    interactive: interactive ?? 0,
    unattended: sum(runs, ({ dollars }) => dollars?.least ?? 0),
    unpriced: [...new Set([...(interactive === undefined ? [prompt.settings.model?.value ?? null] : []), ...unpriced])],
  };
}

/** A source's part of a month's dollars, in the requests of one kind. */
export interface Share {
  source: Source;
  dollars: number;
}

/** Each kind of request, with what one of its tokens costs in a month. */
function ratesOf(prompt: Prompt, workload: Workload): { sources: readonly Source[]; rate: number }[] {
  const requests = [
    { sources: baseSources(prompt), dollars: interactiveCost(prompt, workload) },
    ...unattendedOf(prompt).map(({ sources, dollars }) => ({ sources, dollars: dollars?.least })),
  ];
  return requests.map(({ sources, dollars = 0 }) => ({ sources, rate: dollars / (tokensOf(sources) || 1) }));
}

/** A month's dollars, shared out among the sources by their tokens. A source is here once for each kind of request that sends it. */
export function sharesOf(prompt: Prompt, workload: Workload): Share[] {
  return ratesOf(prompt, workload).flatMap(({ sources, rate }) =>
    sources.map((source) => ({ source, dollars: rate * source.tokens })),
  );
}

/** What the sources that pass a test cost in a month. */
export function monthOfSources(prompt: Prompt, workload: Workload, passes: (source: Source) => unknown): number {
  return sum(ratesOf(prompt, workload), ({ sources, rate }) => rate * tokensOf(sources.filter(passes)));
}

/** What so many of the tokens in each request cost in a month. With a path, they are in that file. */
export function monthOfTokens(prompt: Prompt, workload: Workload, tokens: number, path?: string): number {
  const isHolder = (source: Source): boolean => source.path === path;
  const held = tokensOf(baseSources(prompt).filter(isHolder));
  return held && (monthOfSources(prompt, workload, isHolder) * tokens) / held;
}
