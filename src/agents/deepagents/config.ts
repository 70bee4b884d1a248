import type { FileTree } from "../../files/file-tree.ts";
import { child } from "../../files/paths.ts";

/** The library loads the paths that its caller passes. These are the ones that the vendor's CLI passes. */
export interface Locations {
  /** The git root. Without one, nothing of the project is read. */
  root: string | undefined;
  memory: string[];
  /** Lowest priority first. */
  skills: string[];
}

export function locationsOf(tree: FileTree, root: string | undefined): Locations {
  const inHome = (...names: string[]): string[] => names.map((name) => child(tree.home, name));
  const inProject = (...names: string[]): string[] => (root ? names.map((name) => child(root, name)) : []);
  return {
    root,
    memory: [...inHome(".deepagents/agent/AGENTS.md"), ...inProject(".deepagents/AGENTS.md", "AGENTS.md")],
    skills: [
      ...inHome(".deepagents/agent/skills", ".agents/skills"),
      ...inProject(".deepagents/skills", ".agents/skills"),
      ...inHome(".claude/skills").filter((path) => tree.exists(path)),
      ...inProject(".claude/skills"),
    ],
  };
}

/** What the CLI adds from these files, and the library does not. */
export function cliOnlyParts(tree: FileTree, { root = tree.home }: Locations): string[] {
  const has = (...paths: string[]): boolean => paths.some((path) => tree.exists(child(root, path)));
  const hasServers =
    has(".deepagents/.mcp.json", ".mcp.json") || tree.exists(child(tree.home, ".deepagents/.mcp.json"));
  return [...(has(".deepagents/agents") ? ["subagents"] : []), ...(hasServers ? ["MCP servers"] : [])];
}
