import { list, quote } from "../base/words.ts";
import type { LockEntry } from "../manifests/lock.ts";
import type { Tool } from "../prompt/server.ts";
import { keyOf } from "./update-lock.ts";

const MOST_NAMES = 10;

/** The order of keys counts, since it changes the tokens. */
const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

function toolChanges(saved: readonly Tool[], now: readonly Tool[]): string[] {
  const named = (tools: readonly Tool[], { name }: Tool): Tool[] => tools.filter((tool) => tool.name === name);
  const kinds = {
    added: now.filter((tool) => !named(saved, tool).length),
    removed: saved.filter((tool) => !named(now, tool).length),
    changed: now.filter((tool) => named(saved, tool).length && !isSame(named(saved, tool), named(now, tool))),
  };
  const changes = Object.entries(kinds).flatMap(([verb, tools]) => {
    const names = tools.map(({ name }) => quote(name, 128));
    if (!names.length) return [];
    return names.length === 1
      ? `the tool ${names[0]} was ${verb}`
      : `the tools ${list(names, MOST_NAMES)} were ${verb}`;
  });
  return changes.length || isSame(saved, now) ? changes : ["its tools come in another order"];
}

function entryChanges(saved: LockEntry, now: LockEntry): string[] {
  const others = [
    (saved.instructions ?? "") !== (now.instructions ?? "") && "its instructions have changed",
    !saved.hasResources !== !now.hasResources && `it ${now.hasResources ? "now" : "no longer"} offers resources`,
    !isSame(saved.agents.toSorted(), now.agents.toSorted()) &&
      `it is now used by ${list(now.agents)}, but was saved for ${list(saved.agents)}`,
    !saved.user !== !now.user && `it is now configured ${now.user ? "outside" : "inside"} the repository`,
  ];
  return [...toolChanges(saved.tools, now.tools), ...others.filter((change) => change !== false)];
}

/** A sentence for each difference between the lock file's entries and those that a snapshot would save now. */
export function differences(saved: readonly LockEntry[], now: readonly LockEntry[]): string[] {
  const find = (entries: readonly LockEntry[], entry: LockEntry): LockEntry | undefined =>
    entries.find((other) => keyOf(other) === keyOf(entry));
  const gone = saved.filter((entry) => !find(now, entry));
  const replaced = new Set<LockEntry>();
  const present = now.flatMap((entry) => {
    const same = find(saved, entry);
    const old = same ?? gone.find((other) => other.name === entry.name && !replaced.has(other));
    if (!old) return `${entry.name}: it is not in the lock file.`;
    replaced.add(old);
    const changes = [...(same ? [] : ["its config has changed"]), ...entryChanges(old, entry)];
    return changes.map((change) => `${entry.name}: ${change}.`);
  });
  const unused = gone.filter((entry) => !replaced.has(entry));
  return [...present, ...unused.map(({ name }) => `${name}: it is in the lock file, but no agent starts it any more.`)];
}
