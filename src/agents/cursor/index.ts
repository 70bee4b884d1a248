import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import { documentedOutcome } from "../shared/documented.ts";
import { EDITOR_SERVER_SCHEMA } from "../shared/editor-servers.ts";
import { modeAssumptions } from "../shared/modes.ts";
import { jsonServerConfig } from "../shared/server-config.ts";
import { CURSOR, SDK_VERSION } from "./data.ts";
import { detect, MARKS } from "./detect.ts";
import { loadInstructions } from "./instructions.ts";
import { loadServers } from "./mcp.ts";
import { loadRules } from "./rules.ts";
import { listSkills } from "./skills.ts";
import { listSubagents } from "./subagents.ts";

/** An editor opens the whole repository, so the start folder changes nothing. */
function model(context: AgentContext, cwd: string): Outcome {
  const parts = [loadRules, loadInstructions, listSkills, listSubagents, loadServers].map((load) => load(context));
  const known = { version: `sdk-${SDK_VERSION}`, claim: "it follows the loader in its SDK" };
  return documentedOutcome(CURSOR, context, cwd, [{ assumed: modeAssumptions(context.mode) }, ...parts], known);
}

export const cursor: Agent = {
  ...CURSOR,
  ownFolders: [".cursor"],
  serverConfig: jsonServerConfig(".cursor/mcp.json"),
  marks: MARKS,
  contentFolders: [".cursor/rules", ".cursor/skills"],
  detect,
  serverSchema: EDITOR_SERVER_SCHEMA,
  model,
};
