import { child } from "../../files/paths.ts";
import type { Quirk } from "../declared/declaration.ts";
import { misplacedFiles } from "../declared/misplaced.ts";
import { shared } from "../declared/start.ts";
import { unfollowedImports } from "../shared/unfollowed-imports.ts";
import { PI } from "./data.ts";

const AS_OTHER_AGENTS = { ".pi/AGENTS.md": "AGENTS.md", ".pi/CLAUDE.md": "AGENTS.md", ".pi/.mcp.json": ".pi/mcp.json" };
const AS_AT_HOME = {
  ".pi/agent/AGENTS.md": "AGENTS.md",
  ".pi/agent/SYSTEM.md": ".pi/SYSTEM.md",
  ".pi/agent/APPEND_SYSTEM.md": ".pi/APPEND_SYSTEM.md",
  ".pi/agent/settings.json": ".pi/settings.json",
  ".pi/agent/mcp.json": ".pi/mcp.json",
};

/** What is written for Pi in the way of another agent, or of its personal folder. */
export const foreignWays: Quirk = (start, { sources }) => {
  const { tree } = start.context;
  const misplaced = shared(start, foreignWays, [], () => {
    // A repository of dotfiles holds a whole personal folder.
    const isHome = tree.root === tree.home || tree.list(child(tree.root, ".pi/agent")).length > 1;
    const hasServers = tree.isFile(child(tree.root, ".pi/mcp.json"));
    return misplacedFiles(start, {
      ...AS_OTHER_AGENTS,
      ...(!isHome && AS_AT_HOME),
      ...(!hasServers && { ".mcp.json": ".pi/mcp.json" }),
    });
  });
  const instructions = sources.filter(({ kind }) => kind === "instructions");
  return { ...misplaced, problems: unfollowedImports(tree, PI, instructions) };
};
