import type { AgentName } from "../../prompt/prompt.ts";
import type { ToolHabits } from "../../prompt/tool-habits.ts";

export const CLAUDE_CODE: AgentName = { id: "claude-code", name: "Claude Code" };

/** Every figure in this folder was recorded from this version, unless a comment says that it is documented. */
export const RECORDED_VERSION = "2.1.358";

/** o200k tokens. A pair is for the short and the long system prompt. */
export const SIZES = {
  identity: 42,
  gitStatus: 119,
  attribution: 135,
  environment: 215,
  date: 11,
  language: 96,
  deferredList: { short: 83, long: 96 },
  subagentsFrame: 32,
  skillsFrame: 12,
  /** The tags around each note, where notes travel in the user's message. */
  noteTags: 10,
  /** What the system prompt loses with each feature. */
  memoryGuide: { short: 458, long: 2702 },
  skillGuide: 32,
  codingGuide: { short: 0, long: 666 },
  /** What the terminal UI adds. */
  interactiveSystem: { short: 56, long: 74 },
  interactiveDeferredList: 58,
  autoMode: { short: 205, long: 304 },
  /** The request of the general-purpose subagent, which has a system prompt of its own. */
  subagentIdentity: 48,
  subagentSystem: { short: 531, long: 544 },
  /** What follows the body of a subagent from a file. */
  subagentNotes: { short: 256, long: 269 },
  preloadedSkill: 37,
  hookLabel: 7,
  hookPreview: 112,
  styleWrapper: 26,
};

/** o200k tokens of each entry. */
export const BUILTIN_SUBAGENTS = {
  short: { claude: 32, Explore: 110, "general-purpose": 61, Plan: 71, "statusline-setup": 26 },
  long: { claude: 32, Explore: 158, "general-purpose": 61, Plan: 71, "statusline-setup": 26 },
  interactive: { "claude-code-guide": 276 },
};

/** The case of a name is ignored. */
export const BUILTIN_STYLES = new Map([
  ["default", 0],
  ["concise", 321],
  ["proactive", 283],
  ["explanatory", 207],
  ["learning", 992],
]);

export interface BundledSkill {
  name: string;
  /** Display columns of its description. */
  width: number;
  /** o200k tokens of its whole entry. */
  tokens: number;
  /** Its description is served last, where the others are never dropped. */
  competes?: boolean;
}

/** Without this skill, its text moves into the Workflow tool. */
export const WORKFLOW_SKILL = "workflow-authoring";
/** The one that `disableBundledSkills` leaves. */
export const PLUGIN_SKILL = "plugin-authoring";

/** No skill is read from a folder of this name. */
export const RESERVED_FOLDER = "synced";

export const BUNDLED_SKILLS: readonly BundledSkill[] = [
  { name: "dataviz", width: 1436, tokens: 332 },
  { name: "update-config", width: 690, tokens: 154 },
  { name: "keybindings-help", width: 228, tokens: 58 },
  { name: "code-review", width: 1060, tokens: 259 },
  { name: "simplify", width: 176, tokens: 42 },
  { name: "fewer-permission-prompts", width: 163, tokens: 38 },
  { name: "loop", width: 336, tokens: 91 },
  { name: "claude-api", width: 1170, tokens: 322 },
  { name: WORKFLOW_SKILL, width: 230, tokens: 50 },
  { name: "run", width: 361, tokens: 81 },
  { name: PLUGIN_SKILL, width: 255, tokens: 66 },
  { name: "init", width: 59, tokens: 16, competes: true },
  { name: "security-review", width: 71, tokens: 17, competes: true },
];

/** In UTF-16 units. */
export const LIMITS = {
  skillDescription: 1536,
  skillStandIn: 100,
  toolDescription: 4096,
  hookOutput: 10_000,
  hookPreview: 2000,
};

export const LISTING_SHARE_OF_WINDOW = 0.01;
export const CHARACTERS_PER_TOKEN = 4;

/** In tokens. Documented. */
export const COMPACTION = { leastWindow: 100_000, reserve: 33_000 };

/** All but the default for file reads are documented. */
export const OUTPUT_CAPS = [
  { name: "BASH_MAX_OUTPUT_LENGTH", of: "shell output", unit: "character", defaultLimit: 30_000, max: 150_000 },
  { name: "TASK_MAX_OUTPUT_LENGTH", of: "a subagent's output", unit: "character", defaultLimit: 32_000, max: 160_000 },
  { name: "MAX_MCP_OUTPUT_TOKENS", of: "an MCP tool's output", unit: "token", defaultLimit: 25_000, max: Infinity },
  {
    name: "CLAUDE_CODE_FILE_READ_MAX_OUTPUT_TOKENS",
    of: "a file read",
    unit: "token",
    defaultLimit: 25_000,
    max: Infinity,
  },
] as const;

export const TOOL_HABITS: ToolHabits = {
  recorded: { program: "Claude Code", version: "2.1.358" },
  ofTwins: "first",
  replacement: "_",
  ofClashes: "first",
};
