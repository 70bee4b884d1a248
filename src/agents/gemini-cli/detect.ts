import type { FileTree } from "../../files/file-tree.ts";
import { child } from "../../files/paths.ts";
import { foldersNamed } from "../../files/search.ts";
import type { AgentContext } from "../shared/agent.ts";
import { foldersWith } from "../shared/folders.ts";
import { CONTEXT_FILE } from "./data.ts";
import { geminiHome } from "./home.ts";

/** Gemini Code Assist, which reviews pull requests, keeps its own files in .gemini/ too. */
const CLI_ENTRIES = [
  "settings.json",
  "skills",
  "agents",
  "commands",
  "extensions",
  "policies",
  "system.md",
  CONTEXT_FILE,
];

export function isCliFolder(tree: FileTree, folder: string): boolean {
  return tree.list(folder).some(({ name }) => CLI_ENTRIES.includes(name));
}

export function detect(context: AgentContext): boolean {
  const { tree, isOwn } = context;
  if (tree.isFile(child(tree.root, CONTEXT_FILE)) || isCliFolder(tree, child(tree.root, ".gemini"))) return true;
  if (tree.exists(geminiHome(context))) return true;
  const marked = foldersNamed(tree, [".gemini"]).filter((folder) => isCliFolder(tree, folder));
  return [...marked, ...foldersWith(tree, [CONTEXT_FILE])].some(isOwn);
}
