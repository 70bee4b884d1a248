import { compareText, oncePer } from "../base/collections.ts";
import { faultIn, type UsageError } from "../base/usage-error.ts";
import type { FileTree } from "../files/file-tree.ts";
import { child } from "../files/paths.ts";
import type { TextFile } from "../files/text-file.ts";
import { jsonFaultWords, parseJson } from "../parse/json.ts";
import { checkSchema } from "../parse/schema-check.ts";
import type { Server, ToolList } from "../prompt/server.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { validatorOf } from "./validate.ts";

export const LOCK_FILE = "agent-budget.lock.json";
const LOCK_VERSION = 1;

export interface LockEntry extends ToolList {
  name: string;
  fingerprint: string;
  /** The ids of the agents that use the server. */
  agents: string[];
  /** It is configured outside the repository, where only a run with `--user` sees it. */
  user?: boolean;
}

/** Lock files can be large, so only one that is refused gets the slower parser that knows positions. */
function explain(file: TextFile): UsageError {
  const { node, fault } = parseJson(file, { mode: "json", allowBom: true });
  const version = node?.get("version")?.number ?? 0;
  if (version > LOCK_VERSION)
    return faultIn(file.path, `${LOCK_FILE} has version ${version}, which needs a newer agent-budget.`);
  const [first] = node ? checkSchema(validatorOf("lock"), node) : [];
  const what = first?.message ?? `${fault ? jsonFaultWords(fault) : "not valid JSON"}.`;
  const line = (first ?? fault)?.at.line ?? 1;
  return faultIn(
    file.path,
    `${LOCK_FILE}:${line}: ${what} Restore the file, or delete it and run agent-budget mcp snapshot.`,
    line,
  );
}

function valueIn({ bytes }: TextFile): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

export const readLock = oncePer((tree: FileTree): readonly LockEntry[] => {
  const path = child(tree.root, LOCK_FILE);
  const file = tree.read(path);
  if (!file) {
    if (!tree.refused.has(path) && !tree.exists(path) && !tree.isLink(path)) return [];
    throw faultIn(path, `${LOCK_FILE} was not read: ${tree.refused.get(path) ?? "it is not a file"}.`);
  }
  const lock = valueIn(file);
  if (!validatorOf<{ servers: LockEntry[] }>("lock")(lock)) throw explain(file);
  return lock.servers;
});

/** Servers are sorted. Tools stay in the server's order, which is the order that agents send. */
export function formatLock(entries: readonly LockEntry[]): string {
  const servers = entries.toSorted((a, b) => compareText(a.name, b.name) || compareText(a.fingerprint, b.fingerprint));
  return `${JSON.stringify({ version: LOCK_VERSION, servers }, null, 2)}\n`;
}

/** The saved tool list of a server, unless its config has changed since. */
export function savedTools(tree: FileTree, server: Server): ToolList | undefined {
  return readLock(tree).find(
    ({ name, fingerprint }) => name === server.name && fingerprint === fingerprintOf(tree, server),
  );
}
