import type { AgentName } from "../../prompt/prompt.ts";
import type { ToolHabits } from "../../prompt/tool-habits.ts";

export const OPENCODE: AgentName = { id: "opencode", name: "OpenCode" };

/** Sizes were recorded from this version; limits and defaults come from its source. */
export const RECORDED_VERSION = "1.19.5";

/** OpenCode itself takes the model that was last used on the machine. */
export const ASSUMED_MODEL = "anthropic/claude-sonnet-4-6";

export const CONFIG_NAMES = ["opencode.json", "opencode.jsonc"];
export const MANAGED_FOLDERS = ["/etc/opencode", "/Library/Application Support/opencode", "C:/ProgramData/opencode"];

/** o200k tokens of the built-in prompt, by the first match on the model's id. Absent where it was not recorded. */
export const BASE_PROMPTS: readonly (readonly [id: RegExp, tokens?: number])[] = [
  [/muse/],
  [/gpt-4|o1|o3/, 2295],
  [/gpt-6/, 792],
  [/gpt.*codex|codex.*gpt/, 1553],
  [/gpt/, 1849],
  [/gemini-/, 3242],
  [/claude/, 1629],
  [/trinity/i],
  [/kimi/i, 1749],
];
export const OTHER_BASE_PROMPT = 1766;

/** o200k tokens of the built-in tools: each alone, and all in one list. */
export interface Toolset {
  each: Readonly<Record<string, number>>;
  total: number;
}

const ANTHROPIC_TOOLS = {
  bash: 1247,
  task: 827,
  todowrite: 616,
  read: 417,
  webfetch: 296,
  grep: 282,
  glob: 244,
  skill: 146,
  edit: 434,
  write: 226,
};
const OPENAI_TOOLS = {
  bash: 1205,
  task: 810,
  todowrite: 600,
  read: 374,
  webfetch: 275,
  grep: 265,
  glob: 226,
  skill: 129,
};
const OPENAI_EDITING_TOOLS = { ...OPENAI_TOOLS, edit: 417, write: 209 };

export const TOOLSETS = {
  claude: { each: ANTHROPIC_TOOLS, total: 4727 },
  anthropic: { each: ANTHROPIC_TOOLS, total: 4657 },
  patching: { each: { ...OPENAI_TOOLS, apply_patch: 345 }, total: 4222 },
  openai: { each: OPENAI_EDITING_TOOLS, total: 4502 },
  gemini: { each: OPENAI_EDITING_TOOLS, total: 4425 },
} satisfies Record<string, Toolset>;

/** o200k tokens, less any path, name or description. */
export const SIZES = {
  environment: 90,
  skillsFrame: 35,
  builtinSkill: 121,
  planReminder: 297,
  fileHeader: 3,
  readFrame: 28,
  undescribedAgent: 12,
};

/** `tokens` is its line in the task tool. */
export const BUILTIN_AGENTS: Readonly<Record<string, { mode: string; hidden?: boolean; tokens?: number }>> = {
  build: { mode: "primary" },
  plan: { mode: "primary" },
  general: { mode: "subagent", tokens: 29 },
  explore: { mode: "subagent", tokens: 102 },
  compaction: { mode: "primary", hidden: true },
  title: { mode: "primary", hidden: true },
  summary: { mode: "primary", hidden: true },
};
export const BUILTIN_SKILL = "customize-opencode";

export interface Limit {
  context: number;
  input?: number;
  output: number;
}

/** The catalog's entries for the vendors' own providers, by the first match on `provider/model`. */
export const LIMITS: readonly (readonly [RegExp, Limit])[] = [
  [/^anthropic\/claude-\w+-4-5/, { context: 200_000, output: 64_000 }],
  [/^anthropic\/claude-\w+-(?:4-[678]|5)(?!\d)/, { context: 1_000_000, output: 128_000 }],
  [/^openai\/gpt-5\.3-codex-spark/, { context: 128_000, input: 100_000, output: 32_000 }],
  [/^openai\/gpt-(?:5\.4(?:-pro)?$|5\.[56]|6)/, { context: 1_050_000, input: 922_000, output: 128_000 }],
  [/^openai\/gpt-5(?!.*chat)/, { context: 400_000, input: 272_000, output: 128_000 }],
  [/^openai\/gpt-4\.1/, { context: 1_047_576, output: 32_768 }],
  [/^openai\/gpt-4o/, { context: 128_000, output: 16_384 }],
  [/^openai\/o[134]/, { context: 200_000, output: 100_000 }],
  [/^google\/gemini-[\d.]+-(?:pro|flash)(?!.*(?:image|tts|live))/, { context: 1_048_576, output: 65_536 }],
];

/** For each vendor, a cheap model in the catalog whose window is as large as any of its others. */
export const SUMMARISERS = new Map([
  ["anthropic", "anthropic/claude-sonnet-5"],
  ["openai", "openai/gpt-5.6-luna"],
]);

export const OUTPUT_TOKENS = 32_000;
export const RESERVED_TOKENS = 20_000;
export const MAX_THINKING_BUDGET = 31_999;
export const TOOL_OUTPUT = { lines: 2000, bytes: 51_200 };
export const READ = { lines: 2000, bytes: 51_200, lineLength: 2000, cutMarkerBytes: 34 };
export const CHARS_PER_TOKEN = 4;

export const TOOL_HABITS: ToolHabits = {
  recorded: { program: "OpenCode", version: "1.19.5" },
  ofTwins: "last",
  replacement: "_",
  ofClashes: "last",
};
