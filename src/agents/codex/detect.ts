import { child } from "../../files/paths.ts";
import type { Agent, AgentContext } from "../shared/agent.ts";
import { foldersWith } from "../shared/folders.ts";
import { hasMark } from "../shared/marks.ts";
import { codexHome } from "./config.ts";

export const MARKS = [".codex/", "AGENTS.override.md"];

export function detect(context: AgentContext): boolean {
  return hasMark(context, MARKS) || context.tree.exists(codexHome(context));
}

/** Many agents read AGENTS.md, but it is Codex's format, so a plain one is taken to mean Codex. */
export function isAssumed(context: AgentContext, detected: readonly Agent[]): boolean {
  const { tree, isOwn } = context;
  if (tree.isFile(child(tree.root, "AGENTS.md"))) {
    return !detected.some((agent) => agent.workspaces?.(context).includes(tree.root));
  }
  return detected.length === 0 && foldersWith(tree, ["AGENTS.md"]).some(isOwn);
}
