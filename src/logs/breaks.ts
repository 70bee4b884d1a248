import { cached } from "../base/collections.ts";
import type { BreakCause, CacheBreak } from "../findings/usage-result.ts";
import type { Tier } from "../prompt/price.ts";
import { cacheLifetime, LONG_SECONDS, SHORT_SECONDS } from "../prompt/routes.ts";
import type { LoggedRequest } from "./log.ts";
import { costOfStart, promptOf, tidy } from "./pricing.ts";
import { perThread } from "./threads.ts";

/** Caches work in blocks and leave out the end of a prompt, so a hit too falls a little short. */
const SLACK_TOKENS = 500;
/** With this many requests and not one cached token, a model has no cache on its route, or the log does not show it. */
const REQUESTS_WITHOUT_CACHE = 10;

export interface Break {
  request: LoggedRequest;
  cause: BreakCause;
  tokens: number;
  gapSeconds?: number;
}

interface Thread {
  previous?: LoggedRequest;
  isCompacted: boolean;
  /** Whether the last request that wrote to the cache wrote all of it for an hour. */
  isLong: boolean;
}

function causeOf(request: LoggedRequest, previous: LoggedRequest, thread: Thread, gapSeconds = 0): BreakCause {
  if (request.model !== previous.model) return "model";
  if (request.followsCompaction || thread.isCompacted) return "compaction";
  // Where a vendor promises no lifetime, the shortest that any has stands in.
  const usual = thread.isLong ? LONG_SECONDS : (cacheLifetime(previous.model) ?? SHORT_SECONDS);
  if (gapSeconds > (previous.lifetimeSeconds ?? usual)) return "idle";
  return request.hasNewPrefix ? "prefix" : "unknown";
}

function breakAt(request: LoggedRequest, previous: LoggedRequest, thread: Thread): Break | undefined {
  const tokens = Math.min(promptOf(request), promptOf(previous)) - request.cacheRead;
  if (tokens <= SLACK_TOKENS) return undefined;
  const isTimed = request.time !== undefined && previous.time !== undefined;
  const gapSeconds = isTimed ? (Number(request.time) - Number(previous.time)) / 1000 : undefined;
  return { request, tokens, gapSeconds, cause: causeOf(request, previous, thread, gapSeconds) };
}

/** The requests that read much less from the cache than they shared with the one before them in their thread. */
export function findBreaks(requests: Iterable<LoggedRequest>): { breaks: Break[]; uncachedModels: string[] } {
  const threadOf = perThread((): Thread => ({ isCompacted: false, isLong: false }));
  const models = new Map<string, { requests: number; hasCache: boolean }>();
  const breaks: Break[] = [];
  for (const request of requests) {
    if (promptOf(request) === 0) continue;
    const model = cached(models, request.model, () => ({ requests: 0, hasCache: false }));
    model.requests++;
    model.hasCache ||= request.cacheRead + request.cacheWrite > 0;
    const thread = threadOf(request);
    const { previous } = thread;
    const isCompaction = request.kind === "compaction";
    // Some agents ask for the summary in a shorter prompt of its own, which never shared the thread's cache.
    if (!isCompaction || (previous && promptOf(request) >= promptOf(previous))) {
      const found = previous && breakAt(request, previous, thread);
      if (found) breaks.push(found);
      thread.previous = request;
      if (request.cacheWrite > 0) thread.isLong = request.cacheWrite1h === request.cacheWrite;
    }
    thread.isCompacted = isCompaction;
  }
  const uncachedModels = [...models].flatMap(([name, { requests, hasCache }]) =>
    requests >= REQUESTS_WITHOUT_CACHE && !hasCache ? name : [],
  );
  const isReal = ({ request, cause }: Break): boolean => cause === "model" || !uncachedModels.includes(request.model);
  return { breaks: breaks.filter(isReal), uncachedModels };
}

export function describeBreak({ request, cause, tokens, gapSeconds }: Break, rates: Tier | undefined): CacheBreak {
  const { agent, session, time, project = null, model, kind, cacheRead } = request;
  const paid = rates && costOfStart(request, rates, cacheRead + tokens);
  return {
    agent,
    session,
    time: time === undefined ? null : new Date(time).toISOString(),
    project,
    model,
    kind,
    cause,
    tokens,
    dollars: rates ? tidy(Number(paid) - ((cacheRead + tokens) * rates.cacheRead) / 1e6) : null,
    gapSeconds: gapSeconds === undefined ? null : Math.round(gapSeconds),
  };
}
