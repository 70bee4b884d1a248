import { sum } from "../base/collections.ts";
import type { Place } from "../files/text-file.ts";
import { stablePrefix } from "./cache.ts";
import { costOfTokens } from "./cost.ts";
import type { Price } from "./price.ts";
import type { Prompt, Source } from "./prompt.ts";
import { findsCache } from "./routes.ts";
import { intervalSchedule, runsPerMonth, type Schedule } from "./schedule.ts";
import type { Heartbeat, Job } from "./settings.ts";
import { baseSources, tokensOf } from "./totals.ts";

/** Requests that an agent makes on a schedule, with nobody there. */
export interface Unattended {
  kind: "heartbeat" | "job";
  name: string;
  at?: Place;
  /** In a month of 30 days. */
  runsPerMonth: number;
  /** What each run sends. A conversation comes on top. */
  sources: readonly Source[];
  /** Their o200k tokens. */
  tokens: number;
  model?: string;
  price?: Price;
  /** A month's input. The two differ where a run may or may not find the cache. Absent without a price. */
  dollars?: { least: number; most: number };
  /** Set where nothing is spent yet. Ends the sentence "It costs this …": "once an owner is set". */
  condition?: string;
}

type Runs = Pick<Job, "schedule" | "sources" | "isIsolated" | "own">;

function requestOf(main: Prompt, { sources, own }: Runs): Prompt {
  return { ...main, sources, settings: { ...main.settings, ...own } };
}

/** The share of the runs that surely find the cache, and the share that may. */
function hitsOf({ settings: { caching } }: Prompt, schedule: Schedule): { sure: number; possible: number } {
  const shareWhere = (counts: (finds: boolean | undefined) => boolean): number =>
    sum([...schedule], ([gap, runs]) => (counts(caching && findsCache(caching.value, gap)) ? runs : 0)) /
    (runsPerMonth(schedule) || 1);
  return { sure: shareWhere((finds) => finds === true), possible: shareWhere((finds) => finds !== false) };
}

function priced(main: Prompt, runs: Runs, isKeptWarm = false): Omit<Unattended, "kind" | "name"> {
  const request = requestOf(main, runs);
  const sources = baseSources(request);
  const tokens = tokensOf(sources);
  const perMonth = runsPerMonth(runs.schedule);
  const cost = costOfTokens(request, tokens);
  const sized = { runsPerMonth: perMonth, sources, tokens, model: request.settings.model?.value };
  if (!cost) return sized;
  // A new session shares only the stable prefix with the one before.
  const reused = runs.isIsolated ? stablePrefix(request).tokens / (tokens || 1) : 1;
  const month = (hits: number): number => perMonth * (cost.cold - hits * reused * (cost.cold - cost.cached));
  const { sure, possible } = isKeptWarm ? { sure: 1, possible: 1 } : hitsOf(request, runs.schedule);
  return { ...sized, price: cost.price, dollars: { least: month(possible), most: month(sure) } };
}

export function heartbeatRuns(prompt: Prompt, beat: Heartbeat): Unattended {
  const schedule = intervalSchedule(beat.everySeconds, beat.activeSeconds);
  const sources = beat.isLight ? beat.lightSources : prompt.sources;
  return {
    kind: "heartbeat",
    name: "heartbeat",
    at: prompt.settings.heartbeat?.at,
    condition: beat.condition,
    ...priced(prompt, { ...beat, schedule, sources }),
  };
}

/** Whether another job sends the same prefix so often that its entry never expires. */
function isKeptWarm(prompt: Prompt, job: Job): boolean {
  const keepsWarm = (other: Job): boolean =>
    other.id !== job.id &&
    other.prefix === job.prefix &&
    other.schedule.size > 0 &&
    hitsOf(requestOf(prompt, other), other.schedule).sure === 1;
  return job.isIsolated && (prompt.settings.jobs ?? []).some(keepsWarm);
}

export function jobRuns(prompt: Prompt, job: Job): Unattended {
  return { kind: "job", name: job.name, at: job.at, ...priced(prompt, job, isKeptWarm(prompt, job)) };
}

export function unattendedOf(prompt: Prompt): Unattended[] {
  const { heartbeat, jobs = [] } = prompt.settings;
  return [...(heartbeat ? [heartbeatRuns(prompt, heartbeat.value)] : []), ...jobs.map((job) => jobRuns(prompt, job))];
}
