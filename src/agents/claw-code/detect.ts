import { basename, child } from "../../files/paths.ts";
import { allFolders } from "../../files/search.ts";
import type { AgentContext } from "../shared/agent.ts";
import { foldersWith } from "../shared/folders.ts";
import { configHome } from "./config.ts";

export function detect(context: AgentContext): boolean {
  const { tree, isOwn } = context;
  const atTop = [".claw", ".claw.json", "CLAW.md"].map((name) => child(tree.root, name));
  if ([...atTop, configHome(context), child(tree.home, ".claw.json")].some((path) => tree.exists(path))) return true;
  const marked = allFolders(tree).filter((folder) => basename(folder) === ".claw");
  return [...marked, ...foldersWith(tree, [".claw.json", "CLAW.md"])].some(isOwn);
}
