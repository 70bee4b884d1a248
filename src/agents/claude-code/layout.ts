import type { Source } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import { builtinSource } from "../shared/sources.ts";
import { SIZES } from "./data.ts";
import type { Hooks } from "./hooks.ts";
import type { OutputStyle } from "./output-style.ts";
import type { Setup } from "./setup.ts";

interface Listed {
  builtinTokens: number;
  sources: readonly Source[];
}

export interface Parts {
  cwd: string;
  toolTokens: number;
  defersTools: boolean;
  servers: readonly Source[];
  instructions: readonly Source[];
  hooks: Hooks;
  style: OutputStyle;
  subagents: Listed;
  skills: Listed;
}

function systemTokens({ model, isInteractive, hasMemory, allows }: Setup, style: OutputStyle): number {
  return (
    model.system +
    (isInteractive ? SIZES.interactiveSystem[model.length] : 0) -
    (hasMemory ? 0 : SIZES.memoryGuide[model.length]) -
    (allows("Skill") ? 0 : SIZES.skillGuide) -
    (style.dropsCodingGuide ? SIZES.codingGuide[model.length] : 0)
  );
}

const optional = (name: string, tokens: number, changes?: Source["changes"]): Source[] =>
  tokens ? [builtinSource(name, tokens, { changes })] : [];

/**
 * The first request in wire order. Its third breakpoint comes after the user's prompt and is left unmarked,
 * since a session with another prompt writes all that follows the system prompt again, changed or not.
 */
export function layOut(setup: Setup, parts: Parts): Source[] {
  const { config, model, isInteractive, hasGitGuide, allows } = setup;
  const { cwd, servers, instructions, hooks, style, subagents, skills } = parts;
  const tags = model.notesComeFirst ? SIZES.noteTags : 0;
  const note = (name: string, tokens: number): Source[] => optional(name, tokens && tokens + tags);
  const deferredList = SIZES.deferredList[model.length] + (isInteractive ? SIZES.interactiveDeferredList : 0);
  // The model's name, and each text of the user's among the notes, has tags of its own.
  const moreTags = tags * (1 + hooks.atStart.length + hooks.atPrompt.length + 2 * style.sources.length);
  const notes = [
    ...hooks.atStart,
    ...note("environment", SIZES.environment + countTokens(cwd) + moreTags),
    ...style.sources,
    ...note("language", config.get("language")?.string ? SIZES.language : 0),
    ...note("deferred tool names", parts.defersTools ? deferredList : 0),
    ...note("built-in subagents", subagents.builtinTokens),
    ...subagents.sources,
    ...servers.filter(({ server }) => server?.delivery !== "eager"),
    ...skills.sources,
    ...note("bundled skills", skills.builtinTokens),
    ...note("auto mode notes", isInteractive ? SIZES.autoMode[model.length] : 0),
    ...hooks.atPrompt,
  ];
  const project = [
    ...instructions,
    ...optional("git status", hasGitGuide && config.gitRoot ? SIZES.gitStatus : 0, { when: "with the working tree" }),
    ...optional("attribution note", hasGitGuide && allows("Bash") ? SIZES.attribution : 0),
  ];
  return [
    builtinSource("tools", parts.toolTokens),
    ...servers.filter(({ server }) => server?.delivery === "eager"),
    builtinSource("identity", SIZES.identity, { breakpoint: true }),
    builtinSource("system prompt", systemTokens(setup, style), { breakpoint: true }),
    ...(model.notesComeFirst ? [...notes, ...project] : [...project, ...notes]),
    builtinSource("date", SIZES.date + tags, { changes: { when: "every day" } }),
  ];
}
