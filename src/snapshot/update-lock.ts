import { unique } from "../base/collections.ts";
import type { ConfiguredServer } from "../engine/servers.ts";
import type { FileTree } from "../files/file-tree.ts";
import { isWithin } from "../files/paths.ts";
import { type LockEntry, readLock } from "../manifests/lock.ts";
import type { ToolList } from "../prompt/server.ts";

/** `list` is absent for a server that failed. */
export type Measured = ConfiguredServer & { list?: ToolList };

/** The lock's entries after a run that modelled these agents. An entry goes only when the run shows that none uses it. */
export function updatedEntries(tree: FileTree, agents: readonly string[], run: readonly Measured[]): LockEntry[] {
  const hasFailed = (name: string, agent: string): boolean =>
    run.some((each) => !each.list && each.server.name === name && each.agents.includes(agent));
  const entries = new Map<string, LockEntry>();
  for (const entry of readLock(tree)) {
    const isOutOfSight = entry.user && !tree.seesOutside;
    const users = entry.agents.filter((id) => isOutOfSight || !agents.includes(id) || hasFailed(entry.name, id));
    if (users.length) entries.set(`${entry.fingerprint} ${entry.name}`, { ...entry, agents: users });
  }
  for (const { server, fingerprint, agents: users, list } of run) {
    if (!list) continue;
    const key = `${fingerprint} ${server.name}`;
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
