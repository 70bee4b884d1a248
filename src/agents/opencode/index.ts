import { oncePer } from "../../base/collections.ts";
import { ancestors } from "../../files/paths.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import { foldersWith, nearestMarked } from "../shared/folders.ts";
import { buildPrompt, merged } from "../shared/loaded.ts";
import { modeAssumptions } from "../shared/modes.ts";
import { jsonServerConfig } from "../shared/server-config.ts";
import { builtinSource } from "../shared/sources.ts";
import { versionAssumptions } from "../shared/versions.ts";
import { type ActiveAgent, activeAgentOf } from "./active-agent.ts";
import { basePrompt, environmentSource } from "./base-prompt.ts";
import { reserveProblems } from "./compaction.ts";
import { loadConfig } from "./config.ts";
import { SERVER_SCHEMA } from "./config-checks.ts";
import { CHARS_PER_TOKEN, CONFIG_NAMES, OPENCODE, RECORDED_VERSION, SIZES, TOOL_HABITS } from "./data.ts";
import { detect, MARKS } from "./detect.ts";
import { instructionNames } from "./instruction-files.ts";
import { loadInstructions } from "./instructions.ts";
import { serverSources, unstartedServers } from "./mcp.ts";
import { onDemandSources } from "./reads.ts";
import { cacheControlOf, settingsOf } from "./settings.ts";
import { listSkills } from "./skills.ts";
import { variantProblems } from "./thinking.ts";
import { toolSources } from "./tools.ts";

/** All that does not depend on the working directory. */
const sharedParts = oncePer((active: ActiveAgent) => {
  const { config } = active;
  const own = {
    sources: [...toolSources(active), ...serverSources(active)],
    notCounted: [
      ...(config.context.mode === "interactive" ? ["the question tool"] : []),
      ...(config.root.get("plugin")?.items.length ? ["what plugins add"] : []),
    ],
    problems: [...unstartedServers(active), ...variantProblems(active), ...reserveProblems(active)],
  };
  return { settings: settingsOf(active), head: merged([config, active, own, basePrompt(active)]) };
});

const estimate = (text: string): number => Math.round(text.length / CHARS_PER_TOKEN);

const withBreakpoint = oncePer((source: Source): Source => ({ ...source, breakpoint: true }));

function model(context: AgentContext, cwd: string): Outcome {
  const gitRoot = nearestMarked(context.tree, cwd);
  const path = ancestors(cwd, gitRoot);
  const config = loadConfig(context, path);
  const active = activeAgentOf(config);
  const { settings, head } = sharedParts(active);
  const instructions = loadInstructions(config, path);
  const environment = { sources: [environmentSource(cwd, gitRoot ?? "/")] };
  const system = merged([head, environment, instructions, listSkills(active, cwd, path)]);
  // The tools and the system prompt are cached as one.
  const hasBreakpoint = settings.caching?.value.mode === "breakpoints" && !cacheControlOf(active);
  const marked = hasBreakpoint ? system.sources.length - 1 : -1;
  const version = context.version ?? RECORDED_VERSION;
  return buildPrompt({ agent: OPENCODE, version, cwd, mode: context.mode, settings, estimate }, [
    {
      assumed: [
        ...versionAssumptions(context.version, RECORDED_VERSION),
        ...modeAssumptions(context.mode, ["headless"]),
      ],
    },
    { ...system, sources: system.sources.map((source, index) => (index === marked ? withBreakpoint(source) : source)) },
    { sources: active.agent === "plan" ? [builtinSource("plan reminder", SIZES.planReminder)] : [] },
    { sources: onDemandSources(context, cwd, instructions.files) },
  ]);
}

export const opencode: Agent = {
  ...OPENCODE,
  ownFolders: [".opencode"],
  serverConfig: jsonServerConfig("opencode.json", ["mcp"], { type: "local", command: ["server"] }),
  toolHabits: TOOL_HABITS,
  marks: MARKS,
  program: { command: "opencode", npmPackage: "opencode-ai" },
  contentFolders: [".opencode/skills", ".opencode/agents"],
  detect,
  startFolders: (context) =>
    foldersWith(context.tree, [...instructionNames(context), ...CONFIG_NAMES]).filter(
      (folder) => !/\/\.(?:opencode|claude)$/.test(folder),
    ),
  serverSchema: SERVER_SCHEMA,
  model,
};
