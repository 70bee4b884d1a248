import { cached } from "../base/collections.ts";
import { type Calendar, dayNumber, localCalendar } from "./days.ts";
import type { LoggedRequest, LogSearch, Skipped } from "./log.ts";
import { profileKey, rootTest } from "./projects.ts";
import { type ReadOptions, readLogs } from "./read.ts";

const WEEK_DAYS = 7;
/** Four whole weeks, so that weekends weigh what they should. Some agents keep their logs for only 30 days. */
const WINDOW_DAYS = 28;
const MONTH_DAYS = 30;

export interface MeasuredWorkload {
  agent: string;
  /** As the log names it, even where the agent has only one. */
  profile?: string;
  workload: { sessionsPerDay: number; requestsPerSession: number; daysPerMonth: number };
  /** "all" where the agent has no request from this repository, so that all its projects stand in. */
  scope: "repository" | "all";
  /** The first and last local day that were counted. */
  since: string;
  until: string;
  /** What the counts are spread over: that period, rounded up to whole weeks. */
  days: number;
  activeDays: number;
  /** A session counts once on each day that it is used, since it then starts with a cold cache. */
  sessions: number;
  requests: number;
}

interface Activity {
  sessions: Set<string>;
  requests: number;
}

type Diary = Map<string, Activity>;

const rounded = (value: number): number => Math.round(value * 100) / 100;

function note(diary: Diary, day: string, { session, kind }: LoggedRequest): void {
  const activity = cached(diary, day, () => ({ sessions: new Set<string>(), requests: 0 }));
  if (kind === "main") activity.sessions.add(session);
  activity.requests++;
}

/** The rate over the last weeks of use. A day with no session of its own was not a person's. */
function rateOf(diary: Diary): Omit<MeasuredWorkload, "agent" | "profile" | "scope"> | undefined {
  const all = [...diary].filter(([, { sessions }]) => sessions.size > 0).sort(([a], [b]) => (a < b ? -1 : 1));
  const [first, until] = [all[0]?.[0], all.at(-1)?.[0]];
  if (!first || !until) return undefined;
  const recent = all.filter(([day]) => dayNumber(until) - dayNumber(day) < WINDOW_DAYS);
  const weeks = Math.ceil((dayNumber(until) - dayNumber(first) + 1) / WEEK_DAYS);
  const days = Math.min(WINDOW_DAYS, weeks * WEEK_DAYS);
  let [sessions, requests] = [0, 0];
  for (const [, activity] of recent) {
    sessions += activity.sessions.size;
    requests += activity.requests;
  }
  const workload = {
    sessionsPerDay: rounded(sessions / recent.length),
    requestsPerSession: rounded(requests / sessions),
    daysPerMonth: rounded((recent.length / days) * MONTH_DAYS),
  };
  return { workload, since: recent[0]?.[0] ?? first, until, days, activeDays: recent.length, sessions, requests };
}

/** Heartbeats and jobs are left out: the agent's config says how often they run. */
export function workloadsOf(
  requests: Iterable<LoggedRequest>,
  root: string,
  dayOf: Calendar = localCalendar(),
): MeasuredWorkload[] {
  const isHere = rootTest(root);
  const diaries = new Map<string, { agent: string; profile?: string; here: Diary; all: Diary }>();
  for (const request of requests) {
    const { agent, profile, kind, time } = request;
    if (kind === "heartbeat" || kind === "job" || time === undefined) continue;
    const own = cached(diaries, profileKey(request), () => ({ agent, profile, here: new Map(), all: new Map() }));
    note(own.all, dayOf(time), request);
    if (isHere(request)) note(own.here, dayOf(time), request);
  }
  return [...diaries.values()].flatMap(({ agent, profile, here, all }) => {
    const local = rateOf(here);
    const rate = local ?? rateOf(all);
    return rate ? { agent, profile, scope: local ? "repository" : "all", ...rate } : [];
  });
}

/** How much each agent and profile is used in a repository, by its logs. One with no attended request has no entry. */
export async function measureWorkloads(
  root: string,
  search: LogSearch,
  options: Pick<ReadOptions, "agents" | "onProgress"> = {},
): Promise<{ workloads: MeasuredWorkload[]; skipped: Skipped[] }> {
  const { requests, skipped } = await readLogs(search, options);
  return { workloads: workloadsOf(requests, root), skipped };
}
