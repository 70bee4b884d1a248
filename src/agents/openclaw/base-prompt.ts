import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { builtinSource } from "../shared/sources.ts";
import { NEWEST, type Recorded } from "./data.ts";
import type { Model } from "./models.ts";
import type { Profile } from "./profiles.ts";
import {
  DIRECTORY,
  MODE_SHARES,
  MODE_UNCACHED_TOKENS,
  OLD_PROSE,
  PROSE,
  TEXT_ONLY_SAVING,
  type ToolProfile,
  UNCACHED_TOKENS,
} from "./tool-data.ts";
import { type Tools, toolsOfProfile } from "./tools.ts";

/** Each tool brings guidance with it, so between recorded profiles the prose goes by the number of tools. */
function proseFor(recorded: Recorded, { profile, surface, allowed }: Tools): number {
  const sizes = recorded === NEWEST ? PROSE[surface] : OLD_PROSE;
  const countOf = (name: ToolProfile): number => toolsOfProfile(recorded, name).length;
  const far = profile === "minimal" ? "full" : profile;
  const perTool = (sizes[far] - sizes.minimal) / (countOf(far) - countOf("minimal"));
  return sizes[profile] + perTool * (allowed - countOf(profile));
}

/** The tokens that a small window takes from the directory of deferred tools. */
function directoryCut({ surface, deferred }: Tools, window: number): number {
  if (surface !== "search") return 0;
  const [full, short, bare] = DIRECTORY.rows;
  const row = [full, short].find(({ chars }) => DIRECTORY.frameChars + deferred * chars <= window / 10) ?? bare;
  return deferred * (full.tokens - row.tokens);
}

/** OpenClaw's own parts: before the block that holds the skills and the files, at its start, and after it. */
export function basePrompt(
  { mode }: AgentContext,
  { config }: Profile,
  model: Model,
  tools: Tools,
): [Loaded, Loaded, Loaded] {
  const { recorded } = config.release;
  const isNew = recorded === NEWEST;
  const saved = directoryCut(tools, model.window.value) + (isNew && !model.seesImages ? TEXT_ONLY_SAVING : 0);
  const share = MODE_SHARES[mode] ?? 1;
  const prose = Math.round((proseFor(recorded, tools) - saved) * share);
  const kind = tools.profile === "messaging" ? "messaging" : "delegating";
  const tail = UNCACHED_TOKENS[tools.names.includes("sessions_spawn") ? kind : "alone"];
  const uncached = isNew ? Math.min(MODE_UNCACHED_TOKENS[mode] ?? tail, Math.round(prose / 2)) : 0;
  const isUsual = isNew && tools.profile === "full" && tools.surface === "search";
  const isDerived = tools.allowed !== toolsOfProfile(recorded, tools.profile).length || (share !== 1 && !isUsual);
  const changes = { when: "every day and with each session" };
  return [
    {
      sources: [builtinSource("tools", tools.tokens, { breakpoint: isNew })],
      assumed: isDerived ? ["an estimated size for its tools"] : [],
      unchecked: tools.unchecked,
    },
    { sources: [builtinSource("system prompt", prose - uncached)] },
    { sources: uncached ? [builtinSource("date and session details", uncached, { changes })] : [] },
  ];
}
