import { oncePer } from "../../base/collections.ts";
import type { Source } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { buildPrompt, merged } from "../shared/loaded.ts";
import { modeAssumptions } from "../shared/modes.ts";
import { jsonServerConfig } from "../shared/server-config.ts";
import { builtinSource } from "../shared/sources.ts";
import { withoutOthersFaults } from "../shared/third-party.ts";
import { versionAssumptions } from "../shared/versions.ts";
import { sessionContext, systemPrompt } from "./base-prompt.ts";
import { type GeminiConfig, loadConfig } from "./config.ts";
import { ESTIMATE, familyOf, GEMINI, RECORDED_VERSION, SIZES, TOOL_HABITS } from "./data.ts";
import { detect } from "./detect.ts";
import { installables } from "./extension-manifest.ts";
import { type Extension, loadExtensions } from "./extensions.ts";
import type { Expansion } from "./imports.ts";
import { contextFolders, type Instructions, loadInstructions } from "./instructions.ts";
import { loadServers, SERVER_SCHEMA } from "./mcp.ts";
import { sourcesOf } from "./pieces.ts";
import { loadOnDemand } from "./reads.ts";
import { settingsOf } from "./settings.ts";
import { listSkills } from "./skills.ts";
import { listSubagents } from "./subagents.ts";
import { builtinTools } from "./tools.ts";
import { rootOnlyProblems, unreadFiles } from "./unread-files.ts";

const startSources = oncePer(({ pieces }: Expansion) => sourcesOf(pieces));

function estimate(text: string): number {
  const other = text.length > ESTIMATE.longest ? 0 : text.replace(/[^\x80-\uFFFF]+/g, "").length;
  return Math.floor((text.length - other) * ESTIMATE.ascii + other * ESTIMATE.other);
}

function framed(name: string, tokens: number, expansions: Expansion[], sourcesIn = startSources): Loaded {
  if (expansions.length === 0) return {};
  return merged([
    { sources: [builtinSource(name, tokens), ...expansions.flatMap((each) => sourcesIn(each))] },
    ...expansions,
  ]);
}

/** The system prompt's end. Private memory replaces the preamble with bare tags. */
function userFiles({ global, memory }: Instructions, { fileNames }: GeminiConfig): Loaded {
  const tokens = memory.length ? SIZES.memoryFrame : SIZES.globalPreamble + countTokens(fileNames.join(", "));
  return framed("global context header", tokens, [...global, ...memory]);
}

/** A context file and its imports. The top file's wrapper holds its installed path twice. */
function broughtBy(extensions: readonly Extension[], sources: Source[]): Source[] {
  const top = sources.find(({ importedBy }) => !importedBy)?.path ?? "";
  const extension = extensions.find(({ contextFiles }) => contextFiles.includes(top));
  if (!extension) return sources;
  const { plugin, folder, installPath } = extension;
  const change = 2 * (countTokens(installPath + top.slice(folder.length)) - countTokens(top));
  return sources.map((source) => ({ ...source, plugin, tokens: source.tokens + (source.importedBy ? 0 : change) }));
}

function projectFiles({ extension, project }: Instructions, extensions: readonly Extension[]): Loaded {
  const tags = 1 + [extension, project].filter(({ length }) => length).length;
  return framed("context tags", tags * SIZES.contextTags, [...extension, ...project], (each) =>
    broughtBy(extensions, startSources(each)),
  );
}

function trustAssumptions({ tree, mode }: AgentContext, { isTrusted }: GeminiConfig): string[] {
  if (!tree.seesOutside) return ["a trusted repository"];
  return !isTrusted && mode === "headless" ? ["that it starts (a headless run exits in this untrusted folder)"] : [];
}

function model(context: AgentContext, cwd: string): Outcome {
  const config = loadConfig(context, cwd);
  const settings = settingsOf(context, config);
  const family = familyOf(settings.model.value);
  const { extensions = [], ...extensionFaults } = loadExtensions(context, config);
  const roots = extensions.map(({ folder }) => folder);
  const tools = builtinTools(context, config, family, extensions);
  const instructions = loadInstructions(context, config, extensions);
  const { sources: skills = [], ...unlistedSkills } = listSkills(context, config, extensions);
  const { sources: subagents = [], ...unlistedSubagents } = listSubagents(context, config, extensions);
  const sent = merged([
    { sources: systemPrompt(context, config, family, { subagents: tools.delegates ? subagents : [], skills }) },
    userFiles(instructions, config),
    { sources: [builtinSource("tools", tools.tokens)] },
    loadServers(context, config, extensions),
    sessionContext(context, config),
    projectFiles(instructions, extensions),
    loadOnDemand(context, config, instructions.loaded),
  ]);
  const version = context.version ?? RECORDED_VERSION;
  const seesWorkspace = config.workspace.every((folder) => context.tree.mayLookAt(folder));
  return buildPrompt({ agent: GEMINI, version, cwd, mode: context.mode, settings, estimate }, [
    config,
    extensionFaults,
    withoutOthersFaults(context, roots, sent),
    {
      passedOver: unreadFiles(context, config, instructions, sent.sources),
      problems: rootOnlyProblems(context, config),
      assumed: [
        ...versionAssumptions(context.version, RECORDED_VERSION),
        ...modeAssumptions(context.mode, ["headless"]),
        ...trustAssumptions(context, config),
        ...(settings.model.origin === "default" ? ['that "auto" picks the Pro model'] : []),
      ],
      notCounted: seesWorkspace ? [] : ["added folders outside the repository"],
    },
    withoutOthersFaults(context, roots, merged([unlistedSkills, unlistedSubagents])),
  ]);
}

export const geminiCli: Agent = {
  ...GEMINI,
  ownFolders: [".gemini"],
  serverConfig: jsonServerConfig(".gemini/settings.json"),
  toolHabits: TOOL_HABITS,
  marks: ["GEMINI.md", ".gemini/"],
  program: { command: "gemini", npmPackage: "@google/gemini-cli" },
  contentFolders: [".agents/skills", ".gemini/skills", ".gemini/agents"],
  detect,
  installables,
  installsSkillPacks: true,
  startFolders: (context) => contextFolders(context.tree, loadConfig(context, context.tree.root).fileNames),
  serverSchema: SERVER_SCHEMA,
  model,
};
