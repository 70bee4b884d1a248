import { child } from "../../files/paths.ts";
import type { AgentContext } from "../shared/agent.ts";
import { hasMark } from "../shared/marks.ts";
import { configHome } from "./config.ts";

export const MARKS = [".claw/", ".claw.json", "CLAW.md"];

export function detect(context: AgentContext): boolean {
  const { tree } = context;
  return hasMark(context, MARKS) || tree.exists(configHome(context)) || tree.exists(child(tree.home, ".claw.json"));
}
