import { child } from "../../files/paths.ts";
import type { AgentContext } from "../shared/agent.ts";
import { OLD_RULES_FILE } from "./data.ts";

/** Only at the root: deeper down, such files are mostly a catalogue for others to copy. */
export function detect({ tree }: AgentContext): boolean {
  const marks = [child(tree.root, ".cursor"), child(tree.root, OLD_RULES_FILE), child(tree.home, ".cursor")];
  return marks.some((path) => tree.exists(path));
}
