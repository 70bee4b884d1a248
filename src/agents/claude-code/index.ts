import { oncePer } from "../../base/collections.ts";
import { count } from "../../base/words.ts";
import type { Prompt } from "../../prompt/prompt.ts";
import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import { versionAssumptions } from "../shared/versions.ts";
import { configDir } from "./config.ts";
import { checkConfig, rootSettingsProblems } from "./config-checks.ts";
import { CHARACTERS_PER_TOKEN, CLAUDE_CODE, LIMITS, RECORDED_VERSION } from "./data.ts";
import { detect } from "./detect.ts";
import { projectFolders } from "./folders.ts";
import { loadHooks } from "./hooks.ts";
import { loadInstructions, startFolders } from "./instructions/index.ts";
import { layOut } from "./layout.ts";
import { loadServers } from "./mcp.ts";
import { SERVER_SCHEMA } from "./mcp-config.ts";
import { loadOutputStyle } from "./output-style.ts";
import { settingsOf } from "./settings.ts";
import { loadSetup, type Setup } from "./setup.ts";
import { listSkills } from "./skill-listing.ts";
import { listSubagents } from "./subagents.ts";
import { eagerTools, gatewayAssumptions } from "./tool-search.ts";
import { toolTokens } from "./tools.ts";

const configProblems = oncePer(({ config, model, hasWorkflows }: Setup) => [
  ...config.problems,
  ...checkConfig(config, model, hasWorkflows),
]);

function assumptions(setup: Setup): string[] {
  const { version, mode } = setup.context;
  return [
    ...versionAssumptions(version, RECORDED_VERSION),
    ...(setup.model.isKnown ? [] : ["the sizes of a similar model"]),
    ...(mode === "subagent" || mode === "cron" ? ["a headless session"] : []),
    ...gatewayAssumptions(setup),
  ];
}

function uncountedPlugins({ config }: Setup): string[] {
  const enabled = config.get("enabledPlugins")?.entries.filter(([, { boolean }]) => boolean).length;
  return enabled ? [count(enabled, "plugin")] : [];
}

function model(context: AgentContext, cwd: string): Outcome {
  const setup = loadSetup(context, cwd);
  const { config } = setup;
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
  const skills = listSkills(setup, cwd, folders);
  const subagents = listSubagents(setup, folders);
  const style = loadOutputStyle(setup, folders);
  const hooks = loadHooks(setup, cwd);
  const servers = loadServers(setup, cwd);
  const tools = toolTokens(setup, skills.hasWorkflowSkill);
  const eager = eagerTools(setup, tools.eager - tools.deferring + servers.deferredTokens);
  const delivery = eager ? "eager" : "deferring";

  const start = layOut(setup, {
    cwd,
    toolTokens: tools[delivery],
    defersTools: !eager,
    servers: servers[delivery],
    instructions: instructions.start,
    hooks,
    style,
    subagents,
    skills,
  });
  const prompt: Prompt = {
    agent: CLAUDE_CODE,
    version: context.version ?? RECORDED_VERSION,
    cwd,
    mode: context.mode,
    sources: [...start, ...instructions.onDemand, ...skills.onDemand],
    passedOver: [...instructions.passedOver, ...skills.passedOver, ...subagents.passedOver],
    budgets: [...instructions.budgets, ...skills.budgets, ...hooks.budgets],
    settings: { ...settingsOf(setup), eagerTools: eager },
    estimate: (text) => Math.round(text.length / CHARACTERS_PER_TOKEN),
    assumed: [...assumptions(setup), ...servers.assumed],
    notCounted: [...instructions.notCounted, ...hooks.notCounted, ...style.notCounted, ...uncountedPlugins(setup)],
  };
  const problems = [
    ...configProblems(setup),
    ...rootSettingsProblems(context, config, cwd),
    ...[instructions, skills, subagents, servers].flatMap((part) => part.problems),
  ];
  return { prompts: [prompt], problems };
}

export const claudeCode: Agent = {
  ...CLAUDE_CODE,
  ownFolders: [".claude"],
  marks: "CLAUDE.md, .claude/, .mcp.json",
  program: { command: "claude", npmPackage: "@anthropic-ai/claude-code" },
  contentFolders: [".claude/skills", ".claude/commands", ".claude/agents", ".claude/rules"],
  detect,
  startFolders,
  serverSchema: SERVER_SCHEMA,
  toolDescriptionCap: LIMITS.toolDescription,
  model,
};
