import { sum } from "../base/collections.ts";
import type { Place } from "../files/text-file.ts";
import { costOfTokens } from "./cost.ts";
import type { Price } from "./price.ts";
import type { Prompt, Source } from "./prompt.ts";
import { findsCache } from "./routes.ts";
import type { Heartbeat } from "./settings.ts";
import { baseSources } from "./totals.ts";

const DAY_SECONDS = 86_400;
const MONTH_DAYS = 30;

/** Requests that an agent makes on a schedule, with nobody there. */
export interface Unattended {
  kind: "heartbeat" | "job";
  name: string;
  at?: Place;
  /** In a month of 30 days. */
  runsPerMonth: number;
  /** What each run sends. A conversation comes on top. */
  sources: readonly Source[];
  model?: string;
  price?: Price;
  /** A month's input. The two differ where a run may or may not find the cache. Absent without a price. */
  dollars?: { least: number; most: number };
  /** Set where nothing is spent yet. Ends the sentence "It costs this …": "once an owner is set". */
  condition?: string;
}

export function heartbeatRuns(main: Prompt, beat: Heartbeat): Unattended {
  const { everySeconds, activeSeconds = DAY_SECONDS, isLight, own, condition } = beat;
  const prompt = { ...main, settings: { ...main.settings, ...own } };
  const { caching, model, heartbeat } = prompt.settings;
  const isWarm = caching && findsCache(caching.value, everySeconds);
  const runsPerMonth = (activeSeconds / everySeconds) * MONTH_DAYS;
  const sources = baseSources(prompt).filter(({ kind }) => !isLight || kind !== "instructions");
  const cost = costOfTokens(
    prompt,
    sum(sources, ({ tokens }) => tokens),
  );
  const dollars = cost && {
    least: (isWarm === false ? cost.cold : cost.cached) * runsPerMonth,
    most: (isWarm ? cost.cached : cost.cold) * runsPerMonth,
  };
  const [at, price] = [heartbeat?.at, cost?.price];
  return {
    kind: "heartbeat",
    name: "heartbeat",
    at,
    runsPerMonth,
    sources,
    model: model?.value,
    price,
    dollars,
    condition,
  };
}

export function unattendedOf(prompt: Prompt): Unattended[] {
  const { heartbeat } = prompt.settings;
  return heartbeat ? [heartbeatRuns(prompt, heartbeat.value)] : [];
}
