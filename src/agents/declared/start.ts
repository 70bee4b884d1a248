import { cached, oncePer } from "../../base/collections.ts";
import { ancestors } from "../../files/paths.ts";
import type { AgentContext } from "../shared/agent.ts";
import { nearestMarked } from "../shared/folders.ts";
import type { Folders, Given, Start } from "./declaration.ts";

export function given<Value>(value: Given<Value>, start: Start): Value {
  return typeof value === "function" ? (value as (start: Start) => Value)(start) : value;
}

export function foldersOf(folders: Folders, { context: { tree }, cwd }: Start): string[] {
  if (folders === "home" || folders === "root") return [tree[folders]];
  if (folders === "cwd") return [cwd];
  if (folders === "disk-to-cwd") return ancestors(cwd).reverse();
  const top = nearestMarked(tree, cwd) ?? cwd;
  if (folders === "git-root") return [top];
  return folders === "cwd-to-git-root" ? ancestors(cwd, top) : ancestors(cwd, top).reverse();
}

const storesOf = oncePer((_: AgentContext) => oncePer((_: object) => new Map<string, unknown>()));

/** Start folders that ask one piece of a declaration the same thing get the same object, and so one finding. */
export function shared<Value>({ context }: Start, owner: object, key: readonly unknown[], compute: () => Value): Value {
  return cached(storesOf(context)(owner), key.join("\0"), compute) as Value;
}
