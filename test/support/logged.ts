import { explainLog } from "../../src/logs/explain.ts";
import { ROOT, sessionOf } from "./memory.ts";

export const NOON = new Date(2026, 11, 1, 12).getTime();
export const MINUTE = 60_000;
export const DAY = 86_400_000;

const RATES = { above: 0, input: 10, cacheRead: 1, cacheWrite: 12.5, longCacheWrite: 20, output: 50 };
const DOUBLED = { above: 200_000, input: 20, cacheRead: 2, cacheWrite: 25, longCacheWrite: 40, output: 100 };

export const request = (fields = {}) => ({
  ...{ agent: "claude-code", session: "s", thread: "t", kind: "main", model: "claude-sonnet-4-6" },
  ...{ time: NOON, project: ROOT },
  ...{ input: 0, cacheRead: 0, cacheWrite: 0, cacheWrite1h: 0, output: 0, reasoning: 0 },
  ...fields,
});

export const use = (kind, name, fields = {}) => ({
  agent: "claude-code",
  time: NOON,
  project: ROOT,
  kind,
  name,
  ...fields,
});

/** Explains requests at round prices, which only the model "mystery" lacks. */
export function explained(requests, { uses = [], files = {}, tools = undefined, ...period } = {}) {
  const session = sessionOf(files, { user: true, tools });
  return explainLog(
    { requests: requests.map(request), uses, skipped: [] },
    {
      ...period,
      root: ROOT,
      priceOf: (model) => (model === "mystery" ? undefined : { model, date: "2026-12-01", tiers: [RATES, DOUBLED] }),
      promptFor: ({ agent, model, folder }) =>
        session.model({ folders: [folder], everywhere: false }, { agents: [agent], model }).prompts[0],
    },
  );
}
