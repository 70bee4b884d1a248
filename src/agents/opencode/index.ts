import { oncePer } from "../../base/collections.ts";
import { ancestors } from "../../files/paths.ts";
import type { Prompt, Source } from "../../prompt/prompt.ts";
import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import { foldersWith, nearestMarked } from "../shared/folders.ts";
import { modeAssumptions } from "../shared/modes.ts";
import { builtinSource } from "../shared/sources.ts";
import { versionAssumptions } from "../shared/versions.ts";
import { basePrompt, environmentSource } from "./base-prompt.ts";
import { reserveProblems } from "./compaction.ts";
import { loadConfig } from "./config.ts";
import { SERVER_SCHEMA } from "./config-checks.ts";
import { CHARS_PER_TOKEN, CONFIG_NAMES, OPENCODE, RECORDED_VERSION, SIZES } from "./data.ts";
import { detect } from "./detect.ts";
import { instructionNames } from "./instruction-files.ts";
import { loadInstructions } from "./instructions.ts";
import { serverSources, unstartedServers } from "./mcp.ts";
import { onDemandSources } from "./reads.ts";
import { type Session, sessionOf } from "./session.ts";
import { settingsOf } from "./settings.ts";
import { listSkills } from "./skills.ts";
import { variantProblems } from "./thinking.ts";
import { toolSources } from "./tools.ts";

/** All that does not depend on the working directory. */
const sharedParts = oncePer((session: Session) => {
  const { config } = session;
  const base = basePrompt(session);
  return {
    head: [...toolSources(session), ...serverSources(session), ...base.sources],
    settings: settingsOf(session),
    assumed: base.assumed,
    notCounted: [
      ...(config.context.mode === "interactive" ? ["the question tool"] : []),
      ...(config.root.get("plugin")?.items.length ? ["what plugins add"] : []),
    ],
    problems: [
      ...config.problems,
      ...session.problems,
      ...base.problems,
      ...unstartedServers(session),
      ...variantProblems(session),
      ...reserveProblems(session),
    ],
  };
});

const withBreakpoint = oncePer((source: Source): Source => ({ ...source, breakpoint: true }));

function model(context: AgentContext, cwd: string): Outcome {
  const gitRoot = nearestMarked(context.tree, cwd);
  const path = ancestors(cwd, gitRoot);
  const config = loadConfig(context, path);
  const session = sessionOf(config);
  const shared = sharedParts(session);
  const instructions = loadInstructions(config, path);
  const skills = listSkills(session, cwd, path);

  const system = [...shared.head, environmentSource(cwd, gitRoot ?? "/"), ...instructions.sources, ...skills.sources];
  // The tools and the system prompt are cached as one.
  const marked = shared.settings.caching?.value.mode === "breakpoints" ? system.length - 1 : -1;
  const prompt: Prompt = {
    agent: OPENCODE,
    version: context.version ?? RECORDED_VERSION,
    cwd,
    mode: context.mode,
    sources: [
      ...system.map((source, index) => (index === marked ? withBreakpoint(source) : source)),
      ...(session.agent === "plan" ? [builtinSource("plan reminder", SIZES.planReminder)] : []),
      ...onDemandSources(context, cwd, instructions.files),
    ],
    passedOver: [...instructions.passedOver, ...skills.passedOver, ...config.passedOver],
    budgets: [],
    settings: shared.settings,
    estimate: (text) => Math.round(text.length / CHARS_PER_TOKEN),
    assumed: [
      ...versionAssumptions(context.version, RECORDED_VERSION),
      ...modeAssumptions(context.mode, ["headless"]),
      ...shared.assumed,
    ],
    notCounted: [...shared.notCounted, ...instructions.notCounted, ...skills.notCounted],
  };
  return { prompts: [prompt], problems: [...shared.problems, ...instructions.problems] };
}

export const opencode: Agent = {
  ...OPENCODE,
  ownFolders: [".opencode"],
  marks: "opencode.json, .opencode/",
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
