import { oncePer, sum, unique } from "../../base/collections.ts";
import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import { buildPrompt, type Loaded, merged } from "../shared/loaded.ts";
import { jsonServerConfig } from "../shared/server-config.ts";
import { versionAssumptions } from "../shared/versions.ts";
import { configDir } from "./config.ts";
import { checkConfig } from "./config-checks.ts";
import { CHARACTERS_PER_TOKEN, CLAUDE_CODE, LIMITS, RECORDED_VERSION, TOOL_HABITS } from "./data.ts";
import { detect, MARKS } from "./detect.ts";
import { projectFolders } from "./folders.ts";
import { loadHooks } from "./hooks.ts";
import { loadInstructions, startFolders } from "./instructions/index.ts";
import { layOut } from "./layout.ts";
import { lacksToolSearch, PLACEHOLDER_TOKENS } from "./main-agent.ts";
import { loadServers } from "./mcp.ts";
import { SERVER_SCHEMA } from "./mcp-config.ts";
import { misplacedInProject } from "./misplaced-files.ts";
import { loadOutputStyle } from "./output-style.ts";
import { checkPlugins } from "./plugins/checks.ts";
import { idleSettings } from "./plugins/idle-settings.ts";
import { installables } from "./plugins/installables.ts";
import { rootSettingsProblems } from "./root-settings.ts";
import { settingsOf } from "./settings.ts";
import { loadSetup, type Setup, uncheckedDenials } from "./setup.ts";
import { hasWorkflowSkill, listSkills } from "./skill-listing.ts";
import { passedOn, subagentSetups } from "./subagent-request.ts";
import { listSubagents } from "./subagents.ts";
import { eagerTools, gatewayAssumptions } from "./tool-search.ts";
import { toolTokens } from "./tools.ts";

/** What follows from the settings alone. */
const loadSettings = oncePer((setup: Setup): Loaded => {
  const { context, config, model, hasWorkflows } = setup;
  const own: Loaded = {
    problems: [...checkConfig(config, model, hasWorkflows)],
    unchecked: uncheckedDenials(setup),
    assumed: [
      ...versionAssumptions(context.version, RECORDED_VERSION),
      ...(model.isKnown ? [] : ["the sizes of a similar model"]),
      ...(context.mode === "cron" ? ["a headless session"] : []),
      ...(context.mode === "subagent" ? ["that a headless session starts the subagent"] : []),
      ...gatewayAssumptions(setup),
    ],
  };
  return merged([config.faults, own, setup.plugins.faults, checkPlugins(setup)]);
});

const tokensOf = ({ sources = [] }: Loaded): number => sum(sources, ({ tokens }) => tokens);

function request(setup: Setup, cwd: string): Outcome {
  const { context, config } = setup;
  const isSubagent = context.mode === "subagent";
  const folders = projectFolders(setup, cwd);
  const instructions = loadInstructions(context, {
    agent: CLAUDE_CODE,
    cwd,
    configDir: configDir(context),
    settings: config.merged,
    userSettings: config.user,
    state: config.state,
    env: config.env,
  });
  const [startHooks, promptHooks] = loadHooks(setup, cwd);
  const [deferredServers, eagerServers] = loadServers(setup, cwd);
  const tools = toolTokens(setup, hasWorkflowSkill(setup, folders));
  const added = tools.eager - tools.deferring + tokensOf(eagerServers) - tokensOf(deferredServers);
  const isListed = lacksToolSearch(setup);
  const eager = isListed ? undefined : eagerTools(setup, added);
  const defers = !isListed && !eager;
  const parts = {
    instructions: passedOn(setup, folders, instructions),
    skills: listSkills(setup, cwd, folders),
    subagents: listSubagents(setup, folders),
    startHooks,
    promptHooks,
    style: loadOutputStyle(setup, folders),
    servers: defers ? deferredServers : eagerServers,
  };
  const builtinTools = defers ? tools.deferring : tools.eager + (isListed && !isSubagent ? PLACEHOLDER_TOKENS : 0);
  const sources = layOut(setup, cwd, parts, builtinTools, defers);
  const head = {
    agent: CLAUDE_CODE,
    version: context.version ?? RECORDED_VERSION,
    cwd,
    mode: context.mode,
    ...(isSubagent && { profile: setup.mainAgent?.name ?? "general-purpose" }),
    settings: { ...settingsOf(setup), eagerTools: eager },
    estimate: (text: string) => Math.round(text.length / CHARACTERS_PER_TOKEN),
  };
  const problems = [...rootSettingsProblems(setup, cwd), ...idleSettings(setup, sources)];
  return buildPrompt(head, [
    loadSettings(setup),
    misplacedInProject(setup, folders),
    { problems },
    { ...merged(Object.values(parts)), sources },
  ]);
}

/** In subagent mode there is a request for the general-purpose subagent, and then one for each that has a file. */
function model(context: AgentContext, cwd: string): Outcome {
  const session = loadSetup(context, cwd);
  const first = request(session, cwd);
  if (context.mode !== "subagent") return first;
  const own = subagentSetups(session, projectFolders(session, cwd)).flatMap((setup) => request(setup, cwd).prompts);
  const replaced = own.filter(({ profile }) => profile === "general-purpose");
  return { ...first, prompts: unique([...(replaced.length ? replaced : first.prompts), ...own]) };
}

export const claudeCode: Agent = {
  ...CLAUDE_CODE,
  ownFolders: [".claude"],
  serverConfig: jsonServerConfig(".mcp.json"),
  toolHabits: TOOL_HABITS,
  marks: MARKS,
  program: { command: "claude", npmPackage: "@anthropic-ai/claude-code" },
  contentFolders: [".claude/skills", ".claude/commands", ".claude/agents", ".claude/rules"],
  detect,
  startFolders,
  installables,
  installsSkillPacks: true,
  serverSchema: SERVER_SCHEMA,
  toolDescriptionCap: LIMITS.toolDescription,
  model,
};
