import { compareText } from "../base/collections.ts";
import type { UsageGroup, UsageResult } from "../findings/usage-result.ts";
import type { LoggedRequest } from "./log.ts";
import { promptOf, tidy } from "./pricing.ts";

/** A running sum of requests. */
class Tally {
  readonly #sum = { requests: 0, input: 0, cacheRead: 0, cacheWrite: 0, cacheWrite1h: 0, output: 0, reasoning: 0 };
  #dollars = 0;
  #unpriced = 0;

  add(request: LoggedRequest, dollars: number | undefined): void {
    const sum = this.#sum;
    sum.requests++;
    sum.input += request.input;
    sum.cacheRead += request.cacheRead;
    sum.cacheWrite += request.cacheWrite;
    sum.cacheWrite1h += request.cacheWrite1h;
    sum.output += request.output;
    sum.reasoning += request.reasoning;
    if (dollars === undefined) this.#unpriced++;
    else this.#dollars += dollars;
  }

  asGroup(key: string | null): UsageGroup {
    const sum = this.#sum;
    const dollars = this.#unpriced > 0 && this.#unpriced === sum.requests ? null : tidy(this.#dollars);
    return { key, ...sum, dollars, hitShare: sum.cacheRead / (promptOf(sum) || 1), unpricedRequests: this.#unpriced };
  }
}

type Tallies = Map<string | null, Tally>;

function addTo(tallies: Tallies, key: string | null, request: LoggedRequest, dollars: number | undefined): void {
  let tally = tallies.get(key);
  if (!tally) {
    tally = new Tally();
    tallies.set(key, tally);
  }
  tally.add(request, dollars);
}

const groupsOf = (tallies: Tallies): UsageGroup[] => [...tallies].map(([key, tally]) => tally.asGroup(key));
const byKey = (a: UsageGroup, b: UsageGroup): number => compareText(a.key ?? "", b.key ?? "");
const dearestFirst = (tallies: Tallies): UsageGroup[] =>
  groupsOf(tallies).sort((a, b) => (b.dollars ?? 0) - (a.dollars ?? 0) || promptOf(b) - promptOf(a) || byKey(a, b));

/** Sums requests in all the ways that a result has. */
export class Ledger {
  readonly total = new Tally();
  readonly #days: Tallies = new Map();
  readonly #models: Tallies = new Map();
  readonly #projects: Tallies = new Map();
  readonly #kinds: Tallies = new Map();
  readonly #agents: Tallies = new Map();

  add(request: LoggedRequest, day: string | undefined, dollars: number | undefined): void {
    this.total.add(request, dollars);
    addTo(this.#days, day ?? null, request, dollars);
    addTo(this.#models, request.model, request, dollars);
    addTo(this.#projects, request.project ?? null, request, dollars);
    addTo(this.#kinds, request.kind, request, dollars);
    addTo(this.#agents, request.agent, request, dollars);
  }

  breakdowns(): UsageResult["breakdowns"] {
    return {
      day: groupsOf(this.#days).sort(byKey),
      model: dearestFirst(this.#models),
      project: dearestFirst(this.#projects),
      kind: dearestFirst(this.#kinds),
      agent: dearestFirst(this.#agents),
    };
  }
}
