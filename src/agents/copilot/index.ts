import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import { documentedOutcome } from "../shared/documented.ts";
import { EDITOR_SERVER_SCHEMA } from "../shared/editor-servers.ts";
import { modeAssumptions } from "../shared/modes.ts";
import { uncheckedSettings } from "./config.ts";
import { COPILOT } from "./data.ts";
import { detect } from "./detect.ts";
import { loadInstructions } from "./instructions.ts";
import { loadServers } from "./mcp.ts";
import { loadRules } from "./rules.ts";
import { listSkills } from "./skills.ts";
import { listPrompts, listSubagents } from "./subagents.ts";

/** The CLI, the cloud agent and code review each read other files. This is chat in VS Code, opened at the root. */
function model(context: AgentContext, cwd: string): Outcome {
  return documentedOutcome(COPILOT, context, cwd, [
    { assumed: ["chat in VS Code", ...modeAssumptions(context.mode)], unchecked: uncheckedSettings(context.tree) },
    loadServers(context),
    loadInstructions(context),
    loadRules(context),
    listSkills(context),
    listSubagents(context),
    listPrompts(context),
  ]);
}

export const copilot: Agent = {
  ...COPILOT,
  marks: [".github/copilot-instructions.md", ".github/instructions/"],
  contentFolders: [".github/instructions", ".github/skills", ".github/agents"],
  detect,
  serverSchema: EDITOR_SERVER_SCHEMA,
  model,
};
