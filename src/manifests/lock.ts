import { createHash } from "node:crypto";
import { oncePer } from "../base/collections.ts";
import type { FileTree } from "../files/file-tree.ts";
import { child } from "../files/paths.ts";
import type { Server, ToolList } from "../prompt/server.ts";

export const LOCK_FILE = "agent-budget.lock.json";

export interface LockEntry extends ToolList {
  name: string;
  fingerprint: string;
}

export function fingerprintOf({ launch }: Server): string {
  return createHash("sha256").update(JSON.stringify(launch)).digest("hex").slice(0, 16);
}

const entriesOf = oncePer((tree: FileTree): LockEntry[] => {
  const file = tree.read(child(tree.root, LOCK_FILE));
  return file ? JSON.parse(file.text).servers : [];
});

/** The saved tool list of a server, unless its config has changed since. */
export function savedTools(tree: FileTree, server: Server): ToolList | undefined {
  return entriesOf(tree).find(({ name, fingerprint }) => name === server.name && fingerprint === fingerprintOf(server));
}
