import { delimiter } from "node:path";
import { child, resolve } from "../../files/paths.ts";
import type { AgentContext } from "./agent.ts";

/** Whether a program is on the user's PATH; undefined when their machine is not in view. */
export function hasProgram({ tree, env }: AgentContext, name: string): boolean | undefined {
  if (!tree.seesOutside) return undefined;
  const endings = ["", ...(env.PATHEXT?.split(";") ?? [])];
  const folders = (env.PATH ?? env.Path ?? "").split(delimiter).filter(Boolean);
  return folders.some((folder) => endings.some((ending) => tree.isFile(child(resolve(folder), name + ending))));
}
