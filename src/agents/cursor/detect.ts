import { child } from "../../files/paths.ts";
import type { AgentContext } from "../shared/agent.ts";
import { hasMarkAtRoot } from "../shared/marks.ts";
import { OLD_RULES_FILE } from "./data.ts";

export const MARKS = [".cursor/", OLD_RULES_FILE];

/** Only at the root: deeper down, such files are mostly a catalogue for others to copy. */
export function detect(context: AgentContext): boolean {
  return hasMarkAtRoot(context, MARKS) || context.tree.exists(child(context.tree.home, ".cursor"));
}
