import { join } from "node:path";
import { cached, groupBy } from "../../base/collections.ts";
import { readRows } from "../json-rows.ts";
import type { Log, LoggedRequest, LogReader, LogSearch, Use } from "../log.ts";
import { namePool } from "../name-pool.ts";
import { scanFiles } from "../parallel.ts";
import { isRow } from "../row.ts";
import { NO_USAGE } from "../token-counts.ts";
import { filesBelow } from "../walk.ts";
import { CODEX, countsOf, type Entry, Rollout } from "./codex-rollout.ts";

const ROW_TYPES: ReadonlySet<unknown> = new Set(["session_meta", "turn_context", "event_msg", "token_usage_record"]);

type Scanned = Pick<Rollout, "thread" | "parent" | "entries" | "uses"> & Pick<Log, "skipped">;

export function rolloutsIn(codexHome: string): string[] {
  const folders = ["sessions", "archived_sessions"].map((name) => join(codexHome, name));
  return filesBelow(folders, (name) => /\.jsonl(?:\.zst)?$/.test(name));
}

/** Each request once, in the file of the thread that made it. */
function ownRequests(rollouts: readonly Scanned[]): LoggedRequest[] {
  const byThread = groupBy(rollouts, ({ thread }) => thread);
  /** Nearest first. The last may be one whose file is gone. */
  const ancestorsOf = (rollout: Scanned): string[] => {
    const found = new Set<string>();
    for (let id = rollout.parent; id && id !== rollout.thread && !found.has(id); id = byThread.get(id)?.[0].parent)
      found.add(id);
    return [...found];
  };
  const entriesOf = (thread: string): Entry[] => byThread.get(thread)?.flatMap(({ entries }) => entries) ?? [];
  const countsByThread = new Map<string, Set<string>>();
  const countsIn = (thread: string): Set<string> =>
    cached(
      countsByThread,
      thread,
      () => new Set(entriesOf(thread).map(({ event, request }) => event?.counts ?? countsOf(request))),
    );

  const seen = new Set<string>();
  const requests: LoggedRequest[] = [];
  const families = rollouts.map((rollout) => ({ rollout, ancestors: ancestorsOf(rollout) }));
  for (const { rollout, ancestors } of families.sort((a, b) => a.ancestors.length - b.ancestors.length)) {
    const { thread, parent = thread } = rollout;
    for (const { request, responseId, event, hasInheritedModel } of rollout.entries) {
      // An old child's file replays its parent's events under new times.
      if (event && ancestors.some((id) => countsIn(id).has(event.counts) || countsIn(id).has(countsOf(request))))
        continue;
      // If the parent's file is gone, its children still share the replay. The turn keeps apart siblings that match by chance.
      const scope = event?.turn || !byThread.has(parent) ? (ancestors.at(-1) ?? thread) : thread;
      const key = responseId ?? [scope, event?.turn, event?.counts ?? request.time].join();
      if (seen.has(key)) continue;
      seen.add(key);
      if (hasInheritedModel && request.kind === "compaction" && parent !== thread) {
        const before = entriesOf(parent).findLast((entry) => (entry.request.time ?? 0) <= (request.time ?? 0));
        request.model = before?.request.model ?? request.model;
      }
      requests.push(request);
    }
  }
  return requests;
}

function scan(path: string, onRead: (bytes: number) => void, agent: string): Scanned {
  const rollout = new Rollout(path, namePool(), agent);
  const skipped = readRows(path, {
    agent,
    onRead,
    ignores: (head, holds) => rollout.ignores(head, holds),
    onRow: (row) => rollout.add(row),
  });
  const { thread, parent, entries, uses, hasReplies } = rollout;
  if (hasReplies && entries.length === 0 && skipped.length === 0) skipped.push({ agent, path, reason: NO_USAGE });
  return { thread, parent, entries, uses, skipped };
}

export const ROLLOUTS = { name: "rollouts", scan };

/** Another agent that runs its turns through Codex keeps rollouts too. */
export async function readRollouts(
  paths: readonly string[],
  onRead: (bytes: number) => void,
  agent: string,
): Promise<Log> {
  const rollouts = await scanFiles(ROLLOUTS, paths, onRead, agent);
  const skipped = rollouts.flatMap((rollout) => rollout.skipped);
  const uses = new Map<unknown, Use>();
  for (const rollout of rollouts) {
    // Only a subagent's own file knows its role.
    for (const [key, use] of rollout.uses) if (!uses.has(key) || key === rollout.thread) uses.set(key, use);
  }
  return { requests: ownRequests(rollouts), uses: [...uses.values()], skipped };
}

const homeOf = ({ home, env }: LogSearch): string => env.CODEX_HOME || join(home, ".codex");

export const codex: LogReader = {
  agent: CODEX,
  omits: ["some compaction requests of releases before 0.154"],
  folders: (search) => [homeOf(search)],
  find: (search) => rolloutsIn(homeOf(search)),
  recognizes: (row) => ROW_TYPES.has(row.type) && isRow(row.payload),
  read: (paths, onRead) => readRollouts(paths, onRead, CODEX),
};
