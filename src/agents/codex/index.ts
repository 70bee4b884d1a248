import type { Prompt, Source } from "../../prompt/prompt.ts";
import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import { foldersWith } from "../shared/folders.ts";
import { builtinSource } from "../shared/sources.ts";
import { unfollowedImports } from "../shared/unfollowed-imports.ts";
import { versionAssumptions } from "../shared/versions.ts";
import { basePrompt } from "./base-prompt.ts";
import { loadConfig } from "./config.ts";
import { BYTES_PER_TOKEN, CODEX, catalogEntry, MCP, OTHER_MODEL, RECORDED_VERSION, SIZES } from "./data.ts";
import { detect, isAssumed } from "./detect.ts";
import { ignoredForModel } from "./ignored-settings.ts";
import { headerTokens, instructionNames, loadInstructions } from "./instructions.ts";
import { loadServers, SERVER_SCHEMA } from "./mcp.ts";
import { environment, permissions } from "./permissions.ts";
import { loadReads } from "./reads.ts";
import { settingsOf } from "./settings.ts";
import { listSkills } from "./skill-listing.ts";
import { hasSubagents, listSubagents } from "./subagents.ts";
import { unreadFiles } from "./unread-files.ts";

function model(context: AgentContext, cwd: string): Outcome {
  const config = loadConfig(context, cwd);
  const settings = settingsOf(context, config);
  const entry = catalogEntry(settings.model.value);
  const skills = listSkills(context, config, entry, settings.window.value);
  const subagents = listSubagents(context, config, entry);
  const instructions = loadInstructions(context, config);
  const delegates = hasSubagents(config, entry);
  const deferred = SIZES.deferredList + (delegates && entry.defersSubagents ? SIZES.deferredSubagentTools : 0);
  const servers = loadServers(context, config, entry);
  const serversSent = (delivery: string): Source[] =>
    servers.sources.filter(({ server }) => server?.delivery === delivery);

  const optional = (name: string, tokens: number): Source[] => (tokens ? [builtinSource(name, tokens)] : []);
  const sources = [
    builtinSource("tools", entry.tools - (delegates ? 0 : (entry.subagentTools ?? SIZES.subagentTools))),
    ...optional("MCP resource tools", servers.sources.length && entry.lacksCodeMode ? MCP.resourceToolTokens : 0),
    ...serversSent("eager"),
    ...subagents.sources,
    ...basePrompt(context, config, entry),
    ...skills.sources,
    ...permissions(config, cwd),
    ...optional("deferred tool names", entry === OTHER_MODEL ? 0 : deferred),
    ...serversSent("none"),
    ...optional("multi-agent notes", delegates ? entry.multiAgent : 0),
    ...optional("instructions header", headerTokens(context, instructions.sources, cwd)),
    ...instructions.sources,
    ...environment(config, cwd),
    ...loadReads(context, config, entry),
  ];
  const prompt: Prompt = {
    agent: CODEX,
    version: context.version ?? RECORDED_VERSION,
    cwd,
    mode: context.mode,
    sources,
    passedOver: [
      ...instructions.passedOver,
      ...skills.passedOver,
      ...subagents.passedOver,
      ...unreadFiles(context).filter(({ path }) => !sources.some((source) => source.path === path)),
    ],
    budgets: [...instructions.budgets, ...skills.budgets],
    settings,
    estimate: (text) => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN),
    assumed: [
      ...versionAssumptions(context.version, RECORDED_VERSION),
      ...(context.tree.seesOutside ? [] : ["a trusted repository"]),
    ],
    notCounted: [],
  };
  const problems = [
    ...config.problems,
    ...servers.problems,
    ...ignoredForModel(config.get, settings.model.value, entry, settings.window.value),
    ...unfollowedImports(context.tree, CODEX, instructions.sources),
  ];
  return { prompts: [prompt], problems };
}

export const codex: Agent = {
  ...CODEX,
  ownFolders: [".codex", ".agents"],
  marks: "AGENTS.md, .codex/",
  program: { command: "codex", npmPackage: "@openai/codex" },
  contentFolders: [".agents/skills", ".codex/skills", ".codex/agents"],
  detect,
  isAssumed,
  serverSchema: SERVER_SCHEMA,
  startFolders: (context) => foldersWith(context.tree, instructionNames(loadConfig(context, context.tree.root))),
  model,
};
