import type { Setup } from "../case.ts";
import { claudeCodeRepository } from "./claude-code.ts";
import { claudeCodePlugins } from "./claude-code-plugins.ts";
import { codexRepository } from "./codex.ts";
import { codexWithPlugins } from "./codex-plugins.ts";
import { copilotRepository } from "./copilot.ts";
import { deepAgentsRepository } from "./deepagents.ts";
import { Dice } from "./dice.ts";
import { droidRepository } from "./droid.ts";
import type { Repository } from "./files.ts";
import { geminiCliRepository } from "./gemini-cli.ts";
import { geminiCliWithExtensions } from "./gemini-cli-extensions.ts";
import { openClawRepository } from "./openclaw.ts";
import { openClawPlugins } from "./openclaw-plugins.ts";
import { openCodeRepository } from "./opencode.ts";
import { piRepository } from "./pi.ts";

type Generators = Record<string, (dice: Dice) => Repository>;

export const GENERATORS: Generators = {
  codex: codexRepository,
  "gemini-cli": geminiCliRepository,
  openclaw: openClawRepository,
  opencode: openCodeRepository,
  deepagents: deepAgentsRepository,
  droid: droidRepository,
  pi: piRepository,
  "claude-code": claudeCodeRepository,
  copilot: copilotRepository,
};

/** Users who have installed plugins. */
export const PLUGIN_GENERATORS: Generators = {
  codex: codexWithPlugins,
  "gemini-cli": geminiCliWithExtensions,
  "claude-code": claudeCodePlugins,
  openclaw: openClawPlugins,
};

/** A repository that aims at the edges of what the agent loads. The same seed gives the same one. */
export function randomSetup(agent: string, version: string, seed: number, hasPlugins = false): Setup {
  const generators = hasPlugins ? PLUGIN_GENERATORS : GENERATORS;
  const generate = generators[agent];
  if (!generate) {
    const flags = hasPlugins ? "--random --plugins" : "--random";
    throw new Error(`${flags} works for ${Object.keys(generators).join(", ")}, not for ${agent}.`);
  }
  const about = `Generated from seed ${seed}${hasPlugins ? ", with plugins" : ""}.`;
  return { agent, version, about, ...generate(new Dice(`${agent}/${seed}`)) };
}
