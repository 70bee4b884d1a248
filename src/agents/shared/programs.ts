import { child, isWindowsPath, resolve } from "../../files/paths.ts";
import type { AgentContext } from "./agent.ts";

/** The folders in PATH. */
function foldersIn({ tree }: AgentContext, variable = ""): string[] {
  const written = isWindowsPath(tree.root) ? variable.replaceAll('"', "").split(";") : variable.split(":");
  return written.filter(Boolean).map((folder) => resolve(folder));
}

/** The file that the user's shell would run for this name. */
export function findProgram(context: AgentContext, name: string): string | undefined {
  const { tree, env } = context;
  const endings = ["", ...(env.PATHEXT?.toLowerCase().split(";") ?? [])];
  return foldersIn(context, env.PATH ?? env.Path)
    .flatMap((folder) => endings.map((ending) => child(folder, name + ending)))
    .find((path) => tree.isFile(path));
}

/** Whether a program is on the user's PATH; undefined when their machine is not in view. */
export function hasProgram(context: AgentContext, name: string): boolean | undefined {
  return context.tree.seesOutside ? findProgram(context, name) !== undefined : undefined;
}
