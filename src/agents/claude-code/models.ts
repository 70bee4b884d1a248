import type { Setting } from "../../prompt/settings.ts";
import type { AgentContext } from "../shared/agent.ts";
import { modelSetting } from "../shared/settings.ts";
import type { ClaudeConfig } from "./config.ts";

interface Model {
  /** Which system prompt and tool descriptions it gets. */
  length: "short" | "long";
  /** o200k tokens of the system prompt. */
  system: number;
  /** Hook output and listings come before the instruction files, in the same message. */
  notesComeFirst: boolean;
  window: number;
  /** The characters that the skill budget takes a token to be. */
  charactersPerToken: number;
  /** "always" is adaptive and cannot be turned off; "either" can be given a fixed budget. */
  thinking: "always" | "adaptive" | "either" | "budget";
  effort?: string;
  /** It passes over `effortLevel` in the user's settings. */
  ignoresUserEffort?: boolean;
}

export interface ChosenModel extends Model {
  /** Without `[1m]`. */
  id: string;
  isKnown: boolean;
  setting: Setting<string>;
}

export const DEFAULT_MODEL = "claude-opus-5-6";
const WIDE_WINDOW = 1_000_000;
const NARROW_WINDOW = 200_000;

const RECENT = {
  length: "short",
  notesComeFirst: false,
  window: WIDE_WINDOW,
  charactersPerToken: 3,
  thinking: "adaptive",
  effort: "high",
} as const;
const NEWEST = { ...RECENT, thinking: "always", effort: "medium" } as const;
const OLDER: Model = {
  length: "long",
  system: 5618,
  notesComeFirst: true,
  window: NARROW_WINDOW,
  charactersPerToken: 4,
  thinking: "budget",
};
const OTHER: Model = { ...RECENT, system: 1172 };

/** A name comes before any that it extends. */
const MODELS: Readonly<Record<string, Model>> = {
  "opus-5-6": { ...NEWEST, system: 1257, ignoresUserEffort: true },
  "sonnet-5-6": { ...NEWEST, system: 1495 },
  "haiku-5-5": { ...NEWEST, system: 1836 },
  "fable-5-2": { ...NEWEST, system: 2166 },
  "opus-5": { ...RECENT, system: 1864 },
  "sonnet-5": { ...RECENT, length: "long", system: 5636 },
  "fable-5": { ...RECENT, system: 2117 },
  "opus-4-8": { ...RECENT, system: 1224 },
  "opus-4-7": { ...OLDER, window: WIDE_WINDOW, charactersPerToken: 3, thinking: "adaptive", effort: "xhigh" },
  "opus-4-6": { ...OLDER, thinking: "either", effort: "high" },
  "sonnet-4-6": { ...OLDER, thinking: "either", effort: "high" },
  "opus-4-5": OLDER,
  "sonnet-4-5": OLDER,
  "haiku-4-5": OLDER,
};

const FAMILIES = new Map([
  ["opus", DEFAULT_MODEL],
  ["sonnet", "claude-sonnet-5-6"],
  ["haiku", "claude-haiku-5-5"],
  ["fable", "claude-fable-5-2"],
]);
const ALIASES = new Map([
  ["default", "opus"],
  ["best", "opus"],
  ["opusplan", "sonnet"],
]);
export const ALIAS_NAMES = [...FAMILIES.keys(), ...ALIASES.keys()];
const WIDE_SUFFIX = /\[1m\]$/i;

function resolveAlias(config: ClaudeConfig, name: string): string {
  const family = ALIASES.get(name) ?? name.toLowerCase();
  const newest = FAMILIES.get(family);
  if (!newest) return name;
  return config.env(`ANTHROPIC_DEFAULT_${family.toUpperCase()}_MODEL`) || newest;
}

export function chooseModel(context: AgentContext, config: ClaudeConfig, written = config.get("model")): ChosenModel {
  const variable = context.model ? undefined : config.env("ANTHROPIC_MODEL");
  const named = variable ? config.variable("ANTHROPIC_MODEL", variable) : modelSetting(context, written, DEFAULT_MODEL);
  const resolved = resolveAlias(config, named.value.replace(WIDE_SUFFIX, ""));
  const id = resolved.replace(WIDE_SUFFIX, "");
  // A provider wraps the name in a prefix, a date or a version of its own.
  const known = Object.entries(MODELS).find(([name]) => new RegExp(`${name}(?!-\\d\\b)`).test(id))?.[1];
  const model = known ?? (/claude-(?:3|\w+-4)/.test(id) ? OLDER : OTHER);
  const widened = WIDE_SUFFIX.test(named.value) || WIDE_SUFFIX.test(resolved) ? WIDE_WINDOW : model.window;
  const window = config.isOn("CLAUDE_CODE_DISABLE_1M_CONTEXT") ? NARROW_WINDOW : widened;
  return { ...model, window, id, isKnown: known !== undefined, setting: { ...named, value: id } };
}
