import { list } from "../../base/words.ts";
import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import { nearestMarked } from "../shared/folders.ts";
import { buildPrompt, merged } from "../shared/loaded.ts";
import { modeAssumptions } from "../shared/modes.ts";
import { builtinSource } from "../shared/sources.ts";
import { versionAssumptions } from "../shared/versions.ts";
import { cliOnlyParts, locationsOf } from "./config.ts";
import { CHARS_PER_TOKEN, DEEP_AGENTS, PROFILE_TOKENS, RECORDED_VERSION, SIZES } from "./data.ts";
import { dependsOnLibrary, detect, hasCliFolder } from "./detect.ts";
import { loadMemory } from "./instructions.ts";
import { misplaced } from "./misplaced.ts";
import { loadReads } from "./reads.ts";
import { settingsOf } from "./settings.ts";
import { listSkills } from "./skills.ts";

function model(context: AgentContext, cwd: string): Outcome {
  const { tree } = context;
  const locations = locationsOf(tree, nearestMarked(tree, cwd));
  const settings = settingsOf(context);
  const { passedOver, problems, ...files } = merged([
    listSkills(tree, locations),
    loadMemory(context, locations),
    { passedOver: misplaced(context, locations) },
  ]);
  const profile = PROFILE_TOKENS.get(settings.model.value.replace(/^\w+:/, ""));

  // A program that uses the library may pass other paths, so what we find at the usual ones is only advice.
  const isGuess = !hasCliFolder(tree) && dependsOnLibrary(tree);
  const capped = <Item extends object>(item: Item): Item => (isGuess ? { ...item, maxSeverity: "info" } : item);
  const leftOut = isGuess
    ? "your code's own prompt and tools"
    : `the CLI's own ${list(["prompt", "tools", ...cliOnlyParts(tree, locations)])}`;
  const estimate = (text: string): number => Math.ceil(text.length / CHARS_PER_TOKEN);
  const version = context.version ?? RECORDED_VERSION;
  return buildPrompt({ agent: DEEP_AGENTS, version, cwd, mode: context.mode, settings, estimate }, [
    { sources: [builtinSource("tools", SIZES.tools), ...(profile ? [builtinSource("model profile", profile)] : [])] },
    { ...files, passedOver: passedOver.map(capped), problems: problems.map(capped) },
    {
      sources: loadReads(context),
      assumed: [
        ...versionAssumptions(context.version, RECORDED_VERSION),
        ...modeAssumptions(context.mode, ["headless"]),
        "the JS library with the CLI's file locations",
      ],
      notCounted: [leftOut, ...(locations.root ? [] : ["project files outside a git repository"])],
    },
  ]);
}

export const deepagents: Agent = {
  ...DEEP_AGENTS,
  ownFolders: [".deepagents"],
  marks: [".deepagents/", "a dependency on deepagents"],
  contentFolders: [".deepagents/skills"],
  detect,
  model,
};
