import { AGENTS } from "../agents/index.ts";
import type { Agent, AgentContext } from "../agents/shared/agent.ts";
import { compareText } from "../base/collections.ts";
import type { Policy } from "../config/policy.ts";
import type { FileTree } from "../files/file-tree.ts";
import { child, isWithin } from "../files/paths.ts";

/** Folders whose instruction files are data or somebody else's: nobody starts an agent there. */
const NOT_OWN =
  /(?:^|\/)[_.]*(?:(?:test[-_]?)?(?:fixtures?|data(?<=test[-_]?data))|templates?|examples?|samples?|assets|vendor(?:ed)?|third[-_]?party|node_modules)_*(?:\/|$)/i;

/** An instruction file in one of these is misplaced, or part of a skill. */
const CONFIG_FOLDERS = new Set(AGENTS.flatMap(({ ownFolders = [] }) => ownFolders));

/** Whether a path is the project's own. A folder that the user names is, wherever it lies. */
export function ownershipOf(
  tree: FileTree,
  policy: Policy,
  givenFolders: readonly string[],
): (path: string) => boolean {
  return (path) => {
    if (path === tree.root) return true;
    if (policy.isIgnored(path)) return false;
    const base = [...givenFolders, tree.root].find((folder) => isWithin(path, folder));
    return base === undefined || !NOT_OWN.test(path.slice(base.length)) || policy.isNamedStartFolder(path);
  };
}

/** The folders below the root that are one agent's alone, so that no other is started there. */
export function workspacesOf(context: AgentContext): string[] {
  return AGENTS.flatMap((agent) => agent.workspaces?.(context) ?? []).filter(
    (folder) => !isWithin(context.tree.root, folder),
  );
}

/** The folders with one of the agent's instruction files, where someone might start it. */
export function instructionFolders(agent: Agent, context: AgentContext, workspaces: readonly string[]): string[] {
  const { tree } = context;
  const isInConfig = (folder: string): boolean =>
    tree
      .show(folder)
      .split("/")
      .some((name) => CONFIG_FOLDERS.has(name));
  return (agent.startFolders?.(context) ?? [])
    .filter((folder) => !isInConfig(folder) && !tree.isFile(child(folder, "SKILL.md")))
    .filter((folder) => !workspaces.some((workspace) => isWithin(folder, workspace)))
    .sort(compareText);
}
