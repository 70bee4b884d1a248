import { unique } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { ancestors, child } from "../../files/paths.ts";
import { filesUnder } from "../shared/file-lists.ts";
import { configDir } from "./config.ts";
import type { Setup } from "./setup.ts";

/** The project's `.claude` folders, from the working directory up to the git root. */
export function projectFolders({ context, config }: Pick<Setup, "context" | "config">, cwd: string): string[] {
  const { tree } = context;
  return ancestors(cwd, config.gitRoot)
    .map((folder) => child(folder, ".claude"))
    .filter(
      (folder) => folder !== configDir(context) && folder !== child(tree.home, ".claude") && tree.isFolder(folder),
    );
}

/** Where subagents and output styles are looked for, the strongest first. */
export function projectThenUser(
  { context }: Pick<Setup, "context">,
  folders: readonly string[],
  name: string,
): string[] {
  return unique([...folders, configDir(context)]).map((folder) => child(folder, name));
}

/** The `.md` files at any depth, through links. */
export function markdownFiles(tree: FileTree, folder: string): string[] {
  return filesUnder(tree, folder).filter((path) => path.endsWith(".md"));
}
