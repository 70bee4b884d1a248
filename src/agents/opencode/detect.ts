import type { AgentContext } from "../shared/agent.ts";
import { hasMark } from "../shared/marks.ts";
import { CONFIG_NAMES } from "./data.ts";
import { globalFolder } from "./environment.ts";

export const MARKS = [...CONFIG_NAMES, ".opencode/"];

export function detect(context: AgentContext): boolean {
  return hasMark(context, MARKS) || context.tree.exists(globalFolder(context));
}
