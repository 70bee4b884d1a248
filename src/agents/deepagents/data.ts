import type { AgentName } from "../../prompt/prompt.ts";

export const DEEP_AGENTS: AgentName = { id: "deepagents", name: "Deep Agents" };

/** Of the JS library. Every figure was recorded from it, unless a comment says that it comes from the source. */
export const RECORDED_VERSION = "1.16.2";
export const DEFAULT_MODEL = "anthropic:claude-sonnet-4-6";

/** o200k tokens. */
export const SIZES = {
  tools: 1940,
  skillsHead: 25,
  /** Without the paths, which each come once in the list of sources and once in the notice. */
  skillSource: 7,
  noSkillsNotice: 22,
  skillsGuide: 390,
  /** An entry's words around the path, the license, the compatibility note, the tools and the module. */
  skillEntry: 8,
  skillExtra: 4,
  memoryHead: 3,
  noMemoryNotice: 4,
  memoryGuide: 954,
  readHeader: 12,
};

/** o200k tokens of the text that a model's profile adds. All but the default are from the source. */
export const PROFILE_TOKENS: ReadonlyMap<string, number> = new Map([
  ["claude-opus-4-7", 417],
  ["claude-sonnet-4-6", 275],
  ["claude-haiku-4-5", 275],
  ["gpt-5.1-codex", 227],
  ["gpt-5.2-codex", 227],
  ["gpt-5.3-codex", 227],
]);

/** In UTF-16 units. The last two are from the source. */
export const SKILL_LIMITS = { description: 1024, compatibility: 500, file: 10 * 2 ** 20 };

export const READ_LINES = 100;
/** In UTF-16 units. From the source. */
export const TOOL_RESULT_LIMIT = 80_000;
export const CHARS_PER_TOKEN = 4;
