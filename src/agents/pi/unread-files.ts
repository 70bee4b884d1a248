import { child, isWithin } from "../../files/paths.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { Quirk } from "../declared/declaration.ts";
import { filesUnder } from "../shared/editor-rules.ts";
import { unfollowedImports } from "../shared/unfollowed-imports.ts";
import { PI } from "./data.ts";

/** Places where other agents, or Pi's personal folder, have such files, and the place in a project for each. */
const RIGHT_PLACES: Readonly<Record<string, string>> = {
  ".pi/AGENTS.md": "AGENTS.md",
  ".pi/CLAUDE.md": "AGENTS.md",
  ".pi/agent/AGENTS.md": "AGENTS.md",
  ".pi/agent/SYSTEM.md": ".pi/SYSTEM.md",
  ".pi/agent/APPEND_SYSTEM.md": ".pi/APPEND_SYSTEM.md",
  ".pi/agent/settings.json": ".pi/settings.json",
  ".pi/agent/mcp.json": ".pi/mcp.json",
  ".pi/.mcp.json": ".pi/mcp.json",
};

/** What is written for Pi in the way of another agent. */
export const foreignWays: Quirk = ({ context: { tree }, cwd }, { sources }) => {
  const instructions = sources.filter(({ kind }) => kind === "instructions");
  const problems = unfollowedImports(tree, PI, instructions);
  if (cwd !== tree.root || isWithin(tree.home, cwd)) return { problems };
  const misplaced = (from: string, to: string, isNormal = false): PassedOver[] => {
    const path = child(cwd, from);
    const verdict = isNormal ? { isNormal } : { remedy: { text: `Move what it holds to ${to}.` } };
    const because = `in a project such a file is read only at ${to}`;
    return tree.isFile(path) ? [{ path, reason: "wrong-place", because, ...verdict }] : [];
  };
  // Repositories of dotfiles hold a personal folder, which shows by what else is in it.
  const isPersonalCopy = filesUnder(tree, child(cwd, ".pi/agent")).length > 1;
  const passedOver = [
    ...Object.entries(RIGHT_PLACES).flatMap(([from, to]) =>
      misplaced(from, to, isPersonalCopy && from.startsWith(".pi/agent/")),
    ),
    ...misplaced(".mcp.json", ".pi/mcp.json", tree.isFile(child(cwd, ".pi/mcp.json"))),
  ];
  return { problems, passedOver };
};
