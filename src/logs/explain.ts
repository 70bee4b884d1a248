import { cached, compareText } from "../base/collections.ts";
import type { BaseComparison, Dollars, UsageResult } from "../findings/usage-result.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { baseTokens, modelEstimate } from "../prompt/totals.ts";
import { BaseMeter, factorOf, measuredBases } from "./base-prompt.ts";
import { describeBreak, findBreaks } from "./breaks.ts";
import { localCalendar, type Period, periodTest } from "./days.ts";
import { judgeItems } from "./item-use.ts";
import type { Log, LoggedRequest } from "./log.ts";
import { costOfRequest, costOfStart, type PriceLookup, promptOf, Tariff } from "./pricing.ts";
import { profileKey, realFolder, rootTest } from "./projects.ts";
import { Ledger } from "./totals.ts";

/** Who asks, and where. */
export interface Start {
  agent: string;
  profile?: string | null;
  model: string;
  folder: string;
  isHeadless?: boolean;
}

export interface ExplainOptions extends Period {
  root: string;
  priceOf: PriceLookup;
  /** What today's files make an agent send. Undefined where that cannot be modelled. */
  promptFor(start: Start): Prompt | undefined;
}

export type Explained = Omit<UsageResult, "schemaVersion" | "root" | "home" | "by" | "groups" | "searched" | "skipped">;

/** One agent and profile with requests in the repository. */
interface Resident {
  latest: LoggedRequest;
  dollarsPerToken: Dollars;
}

function comparisonsOf(openings: readonly LoggedRequest[], { promptFor }: ExplainOptions): BaseComparison[] {
  return measuredBases(openings).map(({ isHeadless, ...measured }) => {
    const folder = realFolder(measured.folder);
    const prompt = promptFor({ ...measured, folder, isHeadless });
    const predicted = prompt ? modelEstimate(prompt, baseTokens(prompt)) : null;
    return { ...measured, folder, predicted, notCounted: [...(prompt?.notCounted ?? [])] };
  });
}

/** All that the logs show of a period. Paths in it are absolute. */
export function explainLog({ requests, uses }: Log, options: ExplainOptions): Explained {
  const { root, since = null, until = null } = options;
  const dayOf = localCalendar();
  const [isInPeriod, isHere] = [periodTest(options, dayOf), rootTest(root)];
  const everOpened = requests.filter(({ isOpening }) => isOpening);
  const openings = everOpened.filter(isInPeriod);
  const [tariff, ledger, meter] = [new Tariff(options.priceOf), new Ledger(), new BaseMeter(openings, everOpened)];
  const residents = new Map<string, Resident>();
  let [requestsHere, undatedRequests] = [0, 0];

  for (const request of requests) {
    const base = meter.tokensIn(request);
    if (request.time === undefined) undatedRequests++;
    if (!isInPeriod(request)) continue;
    const day = request.time === undefined ? undefined : dayOf(request.time);
    const rates = tariff.ratesOf(request);
    ledger.add(request, day, rates && costOfRequest(request, rates));
    if (base) meter.add(request, base, rates);
    if (!isHere(request)) continue;
    requestsHere++;
    // These two need not list what a main session does.
    if (request.kind === "subagent" || request.kind === "compaction") continue;
    const resident = cached(
      residents,
      profileKey(request),
      (): Resident => ({ latest: request, dollarsPerToken: null }),
    );
    if ((request.time ?? 0) >= (resident.latest.time ?? 0)) resident.latest = request;
    const start = base ?? promptOf(request);
    if (!rates || start === 0) continue;
    const perToken = (costOfStart(request, rates, start) / start) * factorOf(request.model);
    resident.dollarsPerToken = (resident.dollarsPerToken ?? 0) + perToken;
  }

  const offers = [...residents.values()].flatMap(({ latest, dollarsPerToken }) => {
    const prompt = options.promptFor({ ...latest, folder: root });
    return prompt ? { agent: latest.agent, sources: prompt.sources, dollarsPerToken } : [];
  });
  const here = uses.filter((use) => isInPeriod(use) && isHere(use));
  const elsewhere = uses.filter((use) => isInPeriod(use) && !isHere(use));
  // A thread may begin before the period, so its breaks are found first.
  const { breaks, uncachedModels } = findBreaks(requests);
  const { key: _, hitShare, unpricedRequests: __, ...totals } = ledger.total.asGroup(null);
  const breakdowns = ledger.breakdowns();
  const days = breakdowns.day.flatMap(({ key }) => key ?? []);
  return {
    period: { since, until, first: days[0] ?? null, last: days.at(-1) ?? null },
    totals,
    hitShare,
    breakdowns,
    unpricedModels: tariff.modelsWith((price) => price === undefined),
    ownPriceModels: tariff.modelsWith((price) => price !== undefined && price.date === undefined),
    basePrompt: { ...meter.share, here: comparisonsOf(openings.filter(isHere), options) },
    breaks: breaks
      .filter(({ request }) => isInPeriod(request))
      .map((each) => describeBreak(each, tariff.ratesOf(each.request)))
      .sort((a, b) => compareText(a.time ?? "", b.time ?? "")),
    uncachedModels: uncachedModels.filter((model) => breakdowns.model.some(({ key }) => key === model)),
    requestsHere,
    ...judgeItems(offers, { here, elsewhere }, root),
    undatedRequests,
  };
}
