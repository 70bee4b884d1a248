import { child } from "../../files/paths.ts";
import { allFolders } from "../../files/search.ts";
import type { Agent, AgentContext } from "../shared/agent.ts";
import { foldersWith } from "../shared/folders.ts";
import { codexHome } from "./config.ts";

export function detect(context: AgentContext): boolean {
  const { tree, isOwn } = context;
  if (tree.exists(child(tree.root, ".codex")) || tree.exists(codexHome(context))) return true;
  const marked = allFolders(tree).filter((folder) => folder.endsWith("/.codex"));
  return [...marked, ...foldersWith(tree, ["AGENTS.override.md"])].some(isOwn);
}

/** Many agents read AGENTS.md, but it is Codex's format, so a plain one is taken to mean Codex. */
export function isAssumed(context: AgentContext, detected: readonly Agent[]): boolean {
  const { tree, isOwn } = context;
  if (tree.isFile(child(tree.root, "AGENTS.md"))) {
    return !detected.some((agent) => agent.workspaces?.(context).includes(tree.root));
  }
  return detected.length === 0 && foldersWith(tree, ["AGENTS.md"]).some(isOwn);
}
