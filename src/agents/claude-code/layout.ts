import type { Source } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import type { Loaded } from "../shared/loaded.ts";
import { builtinSource } from "../shared/sources.ts";
import { SIZES } from "./data.ts";
import { mainAgentSource } from "./main-agent.ts";
import { dropsCodingGuide } from "./output-style.ts";
import type { Setup } from "./setup.ts";

type PartName = "instructions" | "skills" | "subagents" | "startHooks" | "promptHooks" | "style" | "servers";

/** What a session does not pass on to a subagent. */
const SESSION_PARTS: readonly PartName[] = ["subagents", "startHooks", "promptHooks", "style"];

function systemTokens({ context, model, isInteractive, hasMemory, allows }: Setup, style: Loaded): number {
  if (context.mode === "subagent") return SIZES.subagentSystem[model.length];
  return (
    model.system +
    (isInteractive ? SIZES.interactiveSystem[model.length] : 0) -
    (hasMemory ? 0 : SIZES.memoryGuide[model.length]) -
    (allows("Skill") ? 0 : SIZES.skillGuide) -
    (dropsCodingGuide(style) ? SIZES.codingGuide[model.length] : 0)
  );
}

function systemPrompt(setup: Setup, style: Loaded): Source[] {
  const { context, mainAgent, model } = setup;
  if (!mainAgent) return [builtinSource("system prompt", systemTokens(setup, style), { breakpoint: true })];
  if (context.mode !== "subagent") return [mainAgentSource(mainAgent)];
  return [
    { ...mainAgentSource(mainAgent), name: "subagent's prompt", breakpoint: false },
    builtinSource("notes for a subagent", SIZES.subagentNotes[model.length], { breakpoint: true }),
  ];
}

const optional = (name: string, tokens: number, changes?: Source["changes"]): Source[] =>
  tokens ? [builtinSource(name, tokens, { changes })] : [];

const tagsOf = ({ model }: Setup): number => (model.notesComeFirst ? SIZES.noteTags : 0);

/** One of Claude Code's own notes to the model. */
export const note = (setup: Setup, name: string, tokens: number): Source[] =>
  optional(name, tokens && tokens + tagsOf(setup));

/**
 * The first request in wire order, then what comes on demand. Its third breakpoint comes after the user's
 * prompt and is left unmarked, since a session with another prompt writes all that follows the system prompt again.
 */
export function layOut(
  setup: Setup,
  cwd: string,
  parts: Record<PartName, Loaded>,
  toolTokens: number,
  defersTools: boolean,
): Source[] {
  const { config, model, isInteractive, hasGitGuide, allows } = setup;
  const isSubagent = setup.context.mode === "subagent";
  const sent = (part: PartName, load = "start"): Source[] =>
    isSubagent && SESSION_PARTS.includes(part)
      ? []
      : (parts[part].sources?.filter((source) => source.load === load) ?? []);
  const tags = tagsOf(setup);
  const deferredList = SIZES.deferredList[model.length] + (isInteractive ? SIZES.interactiveDeferredList : 0);
  // The model's name, and each text of the user's among the notes, has tags of its own.
  const moreTags = tags * (1 + sent("startHooks").length + sent("promptHooks").length + 2 * sent("style").length);
  const notes = [
    ...sent("startHooks"),
    ...note(setup, "environment", SIZES.environment + countTokens(cwd) + moreTags),
    ...sent("style"),
    ...note(setup, "language", config.get("language")?.string && !isSubagent ? SIZES.language : 0),
    ...note(setup, "deferred tool names", defersTools ? deferredList : 0),
    ...sent("subagents"),
    ...sent("servers").filter(({ server }) => server?.delivery !== "eager"),
    ...sent("skills"),
    ...note(setup, "auto mode notes", isInteractive ? SIZES.autoMode[model.length] : 0),
    ...sent("promptHooks"),
  ];
  const project = [
    ...sent("instructions"),
    ...optional("git status", hasGitGuide && config.gitRoot && (isSubagent || !setup.mainAgent) ? SIZES.gitStatus : 0, {
      when: "with the working tree",
    }),
    ...optional("attribution note", hasGitGuide && allows("Bash") ? SIZES.attribution : 0),
  ];
  return [
    builtinSource("tools", toolTokens),
    ...sent("servers").filter(({ server }) => server?.delivery === "eager"),
    builtinSource("identity", isSubagent ? SIZES.subagentIdentity : SIZES.identity, { breakpoint: true }),
    ...systemPrompt(setup, parts.style),
    ...(model.notesComeFirst ? [...notes, ...project] : [...project, ...notes]),
    builtinSource("date", SIZES.date + tags, { changes: { when: "every day" } }),
    ...sent("instructions", "on-demand"),
    ...sent("skills", "on-demand"),
  ];
}
