import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import { EDITOR_SERVER_SCHEMA } from "../shared/editor-servers.ts";
import { jsonServerConfig } from "../shared/server-config.ts";
import { modelCli } from "./cli/index.ts";
import { instructionFolders } from "./cli/instructions.ts";
import { installables } from "./cli/marketplaces.ts";
import { COPILOT, TOOL_HABITS } from "./data.ts";
import { detect } from "./detect.ts";
import { modelVsCode } from "./vscode/index.ts";

/** The CLI can start in any folder. VS Code opens the whole repository, so it has a prompt at the root only. */
function model(context: AgentContext, cwd: string): Outcome {
  const cli = modelCli(context, cwd);
  if (context.installed || cwd !== context.tree.root) return cli;
  const editor = modelVsCode(context);
  return {
    prompts: [...cli.prompts, ...editor.prompts],
    problems: [...cli.problems, ...editor.problems],
    unchecked: [...(cli.unchecked ?? []), ...(editor.unchecked ?? [])],
  };
}

export const copilot: Agent = {
  ...COPILOT,
  serverConfig: jsonServerConfig(".mcp.json"),
  toolHabits: TOOL_HABITS,
  marks: [".github/copilot-instructions.md", ".github/instructions/"],
  contentFolders: [".github/instructions", ".github/skills", ".github/agents"],
  detect,
  serverSchema: EDITOR_SERVER_SCHEMA,
  startFolders: instructionFolders,
  installables,
  installsSkillPacks: true,
  model,
};
