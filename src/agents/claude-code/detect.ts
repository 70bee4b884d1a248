import { child } from "../../files/paths.ts";
import { allFolders } from "../../files/search.ts";
import type { AgentContext } from "../shared/agent.ts";
import { foldersWith } from "../shared/folders.ts";
import { configDir } from "./config.ts";

const INSTRUCTION_FILES = ["CLAUDE.md", "CLAUDE.local.md"];

export function detect(context: AgentContext): boolean {
  const { tree, isOwn } = context;
  const atRoot = [...INSTRUCTION_FILES, ".claude", ".mcp.json"].map((name) => child(tree.root, name));
  if ([...atRoot, configDir(context)].some((path) => tree.exists(path))) return true;
  const marked = allFolders(tree).filter((folder) => folder.endsWith("/.claude"));
  return [...marked, ...foldersWith(tree, INSTRUCTION_FILES)].some(isOwn);
}
