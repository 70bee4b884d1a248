import { cached, groupBy, maxBy } from "../base/collections.ts";
import type { BaseComparison, BaseShare } from "../findings/usage-result.ts";
import type { Tier } from "../prompt/price.ts";
import { tokenizerOf } from "../tokens/tokenizers.ts";
import type { LoggedRequest } from "./log.ts";
import { costOfStart, promptOf, tidy } from "./pricing.ts";
import { profileKey } from "./projects.ts";
import { perThread } from "./threads.ts";

const factors = new Map<string, number>();

/** A model's tokens for each o200k token. */
export function factorOf(model: string): number {
  return factors.get(model) ?? cached(factors, model, () => tokenizerOf(model).factor);
}

const o200kOf = (request: LoggedRequest): number => promptOf(request) / factorOf(request.model);
const placeOf = (request: LoggedRequest): string => `${profileKey(request)}\0${request.project}`;

/** In o200k, so that models can mix. An opening holds a message too, and the median is deaf to the long ones. */
function typicalSize(openings: readonly LoggedRequest[]): number {
  const sizes = openings.map(o200kOf).sort((a, b) => a - b);
  return sizes[(sizes.length - 1) >> 1] ?? 0;
}

/** Sums the part of each request that was the base prompt, whose size it takes from sessions' first requests. */
export class BaseMeter {
  readonly #share: BaseShare = { requests: 0, tokens: 0, dollars: null };
  readonly #baseOf: (request: LoggedRequest) => number | undefined;

  /** The later lists of openings stand in for a project that the earlier ones lack. */
  constructor(...openings: (readonly LoggedRequest[])[]) {
    const sizes = new Map<string, number>();
    for (const [place, own] of openings.flatMap((each) => [...groupBy(each, placeOf)]))
      cached(sizes, place, () => typicalSize(own));
    // A subagent or a light heartbeat starts with less than a main session does.
    this.#baseOf = perThread((first) => {
      const size = sizes.get(placeOf(first));
      return size && Math.min(size, o200kOf(first));
    });
  }

  /** The base prompt's tokens in a request, where its project has a measure of them. Give it all requests in order. */
  tokensIn(request: LoggedRequest): number | undefined {
    const base = this.#baseOf(request);
    return base && Math.min(Math.round(base * factorOf(request.model)), promptOf(request));
  }

  add(request: LoggedRequest, tokens: number, rates: Tier | undefined): void {
    const share = this.#share;
    share.requests++;
    share.tokens += tokens;
    if (rates) share.dollars = (share.dollars ?? 0) + costOfStart(request, rates, tokens);
  }

  get share(): BaseShare {
    return { ...this.#share, dollars: tidy(this.#share.dollars) };
  }
}

type MeasuredBase = Omit<BaseComparison, "predicted" | "notCounted"> & Pick<LoggedRequest, "isHeadless">;

/** For each agent and profile, its base prompt in the folder where most of these sessions began, on its latest model. */
export function measuredBases(openings: readonly LoggedRequest[]): MeasuredBase[] {
  return [...groupBy(openings, profileKey).values()].flatMap((all) => {
    const own = maxBy([...groupBy(all, placeOf).values()], ({ length }) => length);
    if (!own) return [];
    const { agent, profile = null, project: folder = "", model } = maxBy(own, ({ time = 0 }) => time);
    const measured = Math.round(typicalSize(own) * factorOf(model));
    const isHeadless = own.filter((request) => request.isHeadless).length > own.length / 2;
    return { agent, profile, folder, model, measured, sessions: own.length, isHeadless };
  });
}
