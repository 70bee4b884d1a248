import type { Setup } from "../case.ts";
import { claudeCodeRepository } from "./claude-code.ts";
import { codexRepository } from "./codex.ts";
import { Dice } from "./dice.ts";
import type { Repository } from "./files.ts";
import { openClawRepository } from "./openclaw.ts";

export const GENERATORS: Record<string, (dice: Dice) => Repository> = {
  codex: codexRepository,
  openclaw: openClawRepository,
  "claude-code": claudeCodeRepository,
};

/** A repository that aims at the edges of what the agent loads. The same seed gives the same one. */
export function randomSetup(agent: string, version: string, seed: number): Setup {
  const generate = GENERATORS[agent];
  if (!generate) throw new Error(`--random works for ${Object.keys(GENERATORS).join(", ")}, not for ${agent}.`);
  return { agent, version, about: `Generated from seed ${seed}.`, ...generate(new Dice(`${agent}/${seed}`)) };
}
