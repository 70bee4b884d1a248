import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import { foldersWith } from "../shared/folders.ts";
import type { Loaded } from "../shared/loaded.ts";
import { buildPrompt, merged } from "../shared/loaded.ts";
import { builtinSource } from "../shared/sources.ts";
import { withoutOthersFaults } from "../shared/third-party.ts";
import { unfollowedImports } from "../shared/unfollowed-imports.ts";
import { versionAssumptions } from "../shared/versions.ts";
import { basePrompt } from "./base-prompt.ts";
import { loadConfig } from "./config.ts";
import {
  BYTES_PER_TOKEN,
  CODEX,
  catalogEntry,
  MCP,
  OTHER_MODEL,
  RECORDED_VERSION,
  SIZES,
  TOOL_HABITS,
} from "./data.ts";
import { detect, isAssumed, MARKS } from "./detect.ts";
import { ignoredForModel } from "./ignored-settings.ts";
import { installables } from "./installables.ts";
import { headerTokens, instructionNames, loadInstructions } from "./instructions.ts";
import { loadServers, SERVER_SCHEMA } from "./mcp.ts";
import { environment, permissions } from "./permissions.ts";
import { loadPlugins } from "./plugins.ts";
import { loadReads } from "./reads.ts";
import { settingsOf } from "./settings.ts";
import { listSkills } from "./skill-listing.ts";
import { hasSubagents, listSubagents } from "./subagents.ts";
import { unreadFiles } from "./unread-files.ts";

const estimate = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);

function model(context: AgentContext, cwd: string): Outcome {
  const config = loadConfig(context, cwd);
  const settings = settingsOf(context, config);
  const entry = catalogEntry(settings.model.value);
  const instructions = loadInstructions(context, config);
  const delegates = hasSubagents(config, entry);
  const deferred = SIZES.deferredList + (delegates && entry.defersSubagents ? SIZES.deferredSubagentTools : 0);
  const { plugins = [], ...pluginFaults } = loadPlugins(context, config);
  const roots = plugins.map(({ plugin }) => plugin.root);
  const mendable = (loaded: Loaded): Loaded => withoutOthersFaults(context, roots, loaded);
  const { sources: servers = [], ...serverFaults } = mendable(loadServers(context, config, plugins, entry));
  const serversSent = (delivery: string): Loaded => ({
    sources: servers.filter(({ server }) => server?.delivery === delivery),
  });
  const builtin = (name: string, tokens: number): Loaded => (tokens ? { sources: [builtinSource(name, tokens)] } : {});

  const sent = merged([
    builtin("tools", entry.tools - (delegates ? 0 : (entry.subagentTools ?? SIZES.subagentTools))),
    builtin("MCP resource tools", servers.length && entry.lacksCodeMode ? MCP.resourceToolTokens : 0),
    serversSent("eager"),
    listSubagents(context, config, entry),
    { sources: basePrompt(context, config, entry) },
    mendable(listSkills(context, config, plugins, entry, settings.window.value)),
    { sources: permissions(config, cwd) },
    builtin("notes on plugins", plugins.length && entry.explainsPlugins ? SIZES.pluginsGuide : 0),
    builtin("deferred tool names", entry === OTHER_MODEL ? 0 : deferred),
    serversSent("none"),
    builtin("multi-agent notes", delegates ? entry.multiAgent : 0),
    builtin("instructions header", headerTokens(context, instructions, cwd)),
    instructions,
    { sources: [...environment(config, cwd), ...loadReads(context, config, entry)] },
  ]);
  const version = context.version ?? RECORDED_VERSION;
  return buildPrompt({ agent: CODEX, version, cwd, mode: context.mode, settings, estimate }, [
    config,
    pluginFaults,
    serverFaults,
    sent,
    {
      passedOver: unreadFiles(context).filter(({ path }) => !sent.sources.some((source) => source.path === path)),
      problems: [
        ...ignoredForModel(config.get, settings.model.value, entry, settings.window.value),
        ...unfollowedImports(context.tree, CODEX, instructions.sources ?? []),
      ],
      assumed: [
        ...versionAssumptions(context.version, RECORDED_VERSION),
        ...(context.tree.seesOutside ? [] : ["a trusted repository"]),
      ],
    },
  ]);
}

export const codex: Agent = {
  ...CODEX,
  ownFolders: [".codex", ".agents"],
  serverConfig: { path: ".codex/config.toml", text: (name) => `[mcp_servers.${name}]\ncommand = "server"\n` },
  toolHabits: TOOL_HABITS,
  marks: ["AGENTS.md", ...MARKS],
  program: { command: "codex", npmPackage: "@openai/codex" },
  contentFolders: [".agents/skills", ".codex/skills", ".codex/agents"],
  detect,
  isAssumed,
  installables,
  installsSkillPacks: true,
  serverSchema: SERVER_SCHEMA,
  startFolders: (context) => foldersWith(context.tree, instructionNames(loadConfig(context, context.tree.root))),
  model,
};
