import { child } from "../../files/paths.ts";
import { allFolders } from "../../files/search.ts";
import type { AgentContext } from "../shared/agent.ts";
import { foldersWith } from "../shared/folders.ts";
import { CONFIG_NAMES } from "./data.ts";
import { globalFolder } from "./environment.ts";

export function detect(context: AgentContext): boolean {
  const { tree, isOwn } = context;
  const marks = [...[".opencode", ...CONFIG_NAMES].map((name) => child(tree.root, name)), globalFolder(context)];
  if (marks.some((path) => tree.exists(path))) return true;
  const marked = allFolders(tree).filter((folder) => folder.endsWith("/.opencode"));
  return [...marked, ...foldersWith(tree, CONFIG_NAMES)].some(isOwn);
}
