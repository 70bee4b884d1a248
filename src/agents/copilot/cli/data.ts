// From recordings of @github/copilot, run offline with --prompt. Sizes are o200k tokens.
import { parseModelId } from "../../../prompt/model-id.ts";
import type { Thinking } from "../../../prompt/settings.ts";

export const RECORDED_VERSION = "1.0.102";
/** The first in its own list of models. Once you are signed in, GitHub may choose another. */
export const DEFAULT_MODEL = "claude-sonnet-5.5";

export interface ModelSizes {
  tools: number;
  /** All of its own prose, with the built-in skills and the first message. */
  prose: number;
  thinking: Thinking;
  hasToolSearch: boolean;
}

const MEDIUM: Thinking = { mode: "effort", effort: "medium" };
const HIGH: Thinking = { mode: "effort", effort: "high" };
const claude = (prose: number, thinking: Thinking = MEDIUM): ModelSizes => ({
  tools: 5665,
  prose,
  thinking,
  hasToolSearch: true,
});
const gpt = (prose: number): ModelSizes => ({ tools: 5670, prose, thinking: MEDIUM, hasToolSearch: true });
const other = (prose: number, thinking: Thinking): ModelSizes => ({
  tools: 5763,
  prose,
  thinking,
  hasToolSearch: false,
});

/** The first that matches. */
const MODELS: readonly [RegExp, ModelSizes][] = [
  [/^claude-(?:sonnet|haiku)-5-5/, claude(5308)],
  [/^claude-haiku-4/, claude(4797, { mode: "budget", budgetTokens: 1024 })],
  [/^claude-sonnet-4/, claude(4796)],
  [/^claude-sonnet/, claude(5009)],
  [/^claude-/, claude(5047)],
  [/^gpt-(?:6|5-6)/, gpt(5668)],
  [/^gpt-5-mini/, other(4789, MEDIUM)],
  [/^gpt-5/, gpt(5440)],
  [/^grok-/, other(4629, HIGH)],
  [/^kimi-/, other(4750, HIGH)],
  [/^gemini-/, other(5424, MEDIUM)],
];
const UNKNOWN_MODEL = other(4615, { mode: "off" });

export function sizesOf(model: string): ModelSizes {
  const { name } = parseModelId(model);
  return MODELS.find(([pattern]) => pattern.test(name))?.[1] ?? UNKNOWN_MODEL;
}

export const SIZES = {
  /** The part of the system prompt that is the same everywhere. */
  opening: 1031,
  /** From there to the skills. */
  environment: 1510,
  /** What follows the instruction files. It names the session's folder. */
  closing: 726,
  message: 27,
  instructionWrapper: 8,
  importWrapper: 15,
  /** Around a file that comes after a read. */
  reminder: 23,
  tableHeader: 100,
  namesHeader: 9,
  subagentsHeader: 8,
  /** What an MCP tool adds in OpenAI's form, and what marks one as deferred. */
  openAiTool: 8,
  deferredTool: 5,
  searchTool: 223,
  searchNotice: 121,
};

export const BUILTIN_SKILLS = [
  { name: "customize-cloud-agent", length: 444, tokens: 98 },
  { name: "github-pr-media", length: 325, tokens: 76 },
];
/** In UTF-16 units, as are the next two. */
export const SKILL_BUDGET = 15_000;
/** For the names of the skills that do not fit, after a header. */
export const NAMES_BUDGET = 5000;
export const NAMES_HEADER = 46;
export const MAX_SKILL_NAME = 64;

export const IMPORT_DEPTH = 8;
export const READ_BYTES = 20_480;
export const BUILTIN_TOOLS = 17;
/** With more tools than this, those of MCP servers are deferred. */
export const TOOL_SEARCH_ABOVE = 30;

/** In order of precedence, as is the next. */
export const MANIFESTS = [
  ".plugin/plugin.json",
  "plugin.json",
  ".github/plugin/plugin.json",
  ".claude-plugin/plugin.json",
];
export const MARKETPLACES = [
  "marketplace.json",
  ".plugin/marketplace.json",
  ".github/plugin/marketplace.json",
  ".claude-plugin/marketplace.json",
];
/** Under the Agent Plugins schema, what only Copilot reads lies in this folder. */
export const NAMESPACE = "com.github.copilot";
