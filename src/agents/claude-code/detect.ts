import type { AgentContext } from "../shared/agent.ts";
import { hasMark, hasMarkAtRoot } from "../shared/marks.ts";
import { configDir } from "./config.ts";

const MARKS_ANYWHERE = ["CLAUDE.md", ".claude/", "CLAUDE.local.md"];
export const MARKS = [...MARKS_ANYWHERE, ".mcp.json"];

export function detect(context: AgentContext): boolean {
  return hasMarkAtRoot(context, MARKS) || context.tree.exists(configDir(context)) || hasMark(context, MARKS_ANYWHERE);
}
