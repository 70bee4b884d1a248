import { list } from "../../base/words.ts";
import type { Prompt } from "../../prompt/prompt.ts";
import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import { nearestMarked } from "../shared/folders.ts";
import { modeAssumptions } from "../shared/modes.ts";
import { builtinSource } from "../shared/sources.ts";
import { versionAssumptions } from "../shared/versions.ts";
import { cliOnlyParts, locationsOf } from "./config.ts";
import { CHARS_PER_TOKEN, DEEP_AGENTS, PROFILE_TOKENS, RECORDED_VERSION, SIZES } from "./data.ts";
import { dependsOnLibrary, detect, hasCliFolder } from "./detect.ts";
import { loadMemory } from "./instructions.ts";
import { loadReads } from "./reads.ts";
import { settingsOf } from "./settings.ts";
import { listSkills } from "./skills.ts";

function model(context: AgentContext, cwd: string): Outcome {
  const { tree } = context;
  const locations = locationsOf(tree, nearestMarked(tree, cwd));
  const settings = settingsOf(context);
  const skills = listSkills(tree, locations);
  const memory = loadMemory(context, locations);
  const profile = PROFILE_TOKENS.get(settings.model.value.replace(/^\w+:/, ""));

  // A program that uses the library may pass other paths, so what we find at the usual ones is only advice.
  const isGuess = !hasCliFolder(tree) && dependsOnLibrary(tree);
  const capped = <Item extends object>(item: Item): Item => (isGuess ? { ...item, maxSeverity: "info" } : item);
  const leftOut = isGuess
    ? "your code's own prompt and tools"
    : `the CLI's own ${list(["prompt", "tools", ...cliOnlyParts(tree, locations)])}`;
  const prompt: Prompt = {
    agent: DEEP_AGENTS,
    version: context.version ?? RECORDED_VERSION,
    cwd,
    mode: context.mode,
    sources: [
      builtinSource("tools", SIZES.tools),
      ...(profile ? [builtinSource("model profile", profile)] : []),
      ...skills.sources,
      ...memory.sources,
      ...loadReads(context),
    ],
    passedOver: [...memory.passedOver, ...skills.passedOver].map(capped),
    budgets: skills.budgets,
    settings,
    estimate: (text) => Math.ceil(text.length / CHARS_PER_TOKEN),
    assumed: [
      ...versionAssumptions(context.version, RECORDED_VERSION),
      ...modeAssumptions(context.mode, ["headless"]),
      "the JS library with the CLI's file locations",
    ],
    notCounted: [leftOut, ...(locations.root ? [] : ["project files outside a git repository"])],
  };
  return { prompts: [prompt], problems: [...memory.problems, ...skills.problems].map(capped) };
}

export const deepagents: Agent = {
  ...DEEP_AGENTS,
  ownFolders: [".deepagents"],
  marks: ".deepagents/, a dependency on deepagents",
  contentFolders: [".deepagents/skills"],
  detect,
  model,
};
