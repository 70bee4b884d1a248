import { child } from "../../files/paths.ts";
import type { AgentContext } from "../shared/agent.ts";
import { AGENTS_FOLDER, INSTRUCTIONS_FOLDER, MAIN_FILE, MCP_FILE, OWN_SKILL_FOLDER, PROMPTS_FOLDER } from "./data.ts";
import { MISPLACED_MAIN_FILES } from "./misplaced.ts";

const MARKS = [MAIN_FILE, INSTRUCTIONS_FOLDER, AGENTS_FOLDER, OWN_SKILL_FOLDER, MCP_FILE, ...MISPLACED_MAIN_FILES];

export function detect({ tree }: AgentContext): boolean {
  return (
    MARKS.some((mark) => tree.exists(child(tree.root, mark))) ||
    // Workflows keep prompts of other kinds in this folder.
    tree.list(child(tree.root, PROMPTS_FOLDER)).some(({ name }) => name.endsWith(".prompt.md")) ||
    tree.exists(child(tree.home, ".copilot"))
  );
}
