import { AGENTS } from "../agents/index.ts";
import type { Agent, AgentContext } from "../agents/shared/agent.ts";
import { compareText, unique } from "../base/collections.ts";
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

/** The root, the folders given, and each of the project's own folders with one of the agent's instruction files. */
export function startFoldersOf(agent: Agent, context: AgentContext, givenFolders: readonly string[]): string[] {
  const { root } = context.tree;
  if (!agent.startFolders) return [root];
  const workspaces = AGENTS.flatMap((other) => other.workspaces?.(context) ?? []).filter(
    (folder) => !isWithin(root, folder),
  );
  const found = agent
    .startFolders(context)
    .filter(
      (folder) =>
        !folder
          .slice(root.length)
          .split("/")
          .some((name) => CONFIG_FOLDERS.has(name)) && !context.tree.isFile(child(folder, "SKILL.md")),
    )
    .filter((folder) => context.isOwn(folder) && !workspaces.some((workspace) => isWithin(folder, workspace)));
  return unique([root, ...givenFolders, ...found.sort(compareText)]);
}
