import { unique } from "../base/collections.ts";
import type { ConfigFault, Configured, ConfiguredServer } from "../engine/servers.ts";
import type { FileTree } from "../files/file-tree.ts";
import { isWithin } from "../files/paths.ts";
import { LOCK_FILE, type LockEntry, readLock } from "../manifests/lock.ts";
import type { ToolList } from "../prompt/server.ts";

/** `list` is absent for a server that failed. */
export type Measured = ConfiguredServer & { list?: ToolList };

export const keyOf = ({ fingerprint, name }: Pick<LockEntry, "fingerprint" | "name">): string =>
  `${fingerprint} ${name}`;

/** The lock's entries after a run that modelled these agents. An entry goes only when the run shows that none uses it. */
export function updatedEntries(tree: FileTree, agents: readonly string[], run: readonly Measured[]): LockEntry[] {
  const hasFailed = (name: string, agent: string): boolean =>
    run.some((each) => !each.list && each.server.name === name && each.agents.includes(agent));
  const entries = new Map<string, LockEntry>();
  for (const entry of readLock(tree)) {
    const isOutOfSight = entry.user && !tree.seesOutside;
    const users = entry.agents.filter((id) => isOutOfSight || !agents.includes(id) || hasFailed(entry.name, id));
    if (users.length) entries.set(keyOf(entry), { ...entry, agents: users });
  }
  for (const { server, fingerprint, agents: users, list } of run) {
    if (!list) continue;
    const key = keyOf({ fingerprint, name: server.name });
    entries.set(key, {
      name: server.name,
      fingerprint,
      agents: unique([...users, ...(entries.get(key)?.agents ?? [])]).sort(),
      user: isWithin(server.at.path, tree.root) ? undefined : true,
      ...list,
    });
  }
  return [...entries.values()];
}

/** Whether an entry is about a server of this name that one of these agents uses. */
const isFor = (entry: LockEntry, { server, agents }: ConfiguredServer): boolean =>
  entry.name === server.name && entry.agents.some((id) => agents.includes(id));

/**
 * The faults that could make a server seem gone when it is not. A config that was not read or parsed always counts.
 * A lesser fault counts only if it would cost the lock file an entry.
 */
export function faultsInTheWay(tree: FileTree, { agents, servers, faults }: Configured): ConfigFault[] {
  const missing = readLock(tree).filter(
    (entry) => (!entry.user || tree.seesOutside) && !servers.some((server) => isFor(entry, server)),
  );
  const atRisk = agents.filter((id) => missing.some((entry) => entry.agents.includes(id)));
  return faults.filter(({ isUnread, agent }) => isUnread || atRisk.some((id) => id === (agent ?? id)));
}

/** A sentence for each entry of the lock file that is not among these. */
export function removals(tree: FileTree, entries: readonly LockEntry[], run: readonly Measured[]): string[] {
  const kept = new Set(entries.map(keyOf));
  return readLock(tree)
    .filter((entry) => !kept.has(keyOf(entry)))
    .map((entry) =>
      run.some((server) => isFor(entry, server))
        ? `Removed the old list of ${entry.name} from ${LOCK_FILE}, because its config has changed.`
        : `Removed ${entry.name} from ${LOCK_FILE}, because no agent starts it any more.`,
    );
}
