import type { AgentName } from "../../prompt/prompt.ts";
import type { ToolHabits } from "../../prompt/tool-habits.ts";

export const CODEX: AgentName = { id: "codex", name: "Codex" };

/** Every figure here was recorded from this version, unless a comment says that it comes from the source. */
export const RECORDED_VERSION = "0.177.3";

export const SYSTEM_FOLDER = "/etc/codex";
export const DEFAULT_MAX_BYTES = 32_768;
export const DEFAULT_MODEL = "gpt-6.3-astra";

export interface Model {
  /** o200k tokens of the base prompt, the multi-agent notes and the tool definitions. */
  base: number;
  multiAgent: number;
  tools: number;
  /** The part of `tools` that goes when subagents are off, where that is not the usual size. */
  subagentTools?: number;
  /** The tools for subagents are deferred, so the request names no role. */
  defersSubagents?: boolean;
  /** It gets tools as functions, and three more for resources once there is an MCP server. */
  lacksCodeMode?: boolean;
  /** Extra text in the skills block. */
  skillsGuide?: number;
  /** It gets a block on how to use plugins, once there is one. */
  explainsPlugins?: boolean;
  /** From the source. */
  window: number;
  maxWindow: number;
  effort?: string;
}

const WIDE = { window: 272_000, maxWindow: 872_000 };
const WIDER = { window: 500_000, maxWindow: 872_000 };
const NARROW = { window: 272_000, maxWindow: 272_000 };

const CATALOG: Readonly<Record<string, Model>> = {
  "gpt-6.3-astra": { base: 3471, multiAgent: 522, tools: 4817, ...WIDE, effort: "low" },
  "gpt-6.2-sol": { base: 5059, multiAgent: 582, tools: 4817, ...WIDER, effort: "low" },
  "gpt-6.2-astra": { base: 5059, multiAgent: 522, tools: 4817, ...WIDE, effort: "low" },
  "gpt-6.1-sol": { base: 4143, multiAgent: 582, tools: 4646, ...WIDER, effort: "low" },
  "gpt-6.1-terra": { base: 4079, multiAgent: 582, tools: 4646, ...WIDER, effort: "low" },
  "gpt-6-astra": { base: 4079, multiAgent: 582, tools: 4646, ...WIDE, effort: "low" },
  "gpt-6-sol": { base: 3631, multiAgent: 582, tools: 4646, ...WIDE, effort: "medium" },
  "gpt-6-luna": { base: 3452, multiAgent: 582, tools: 4646, ...WIDE, effort: "medium" },
  "gpt-5.6-sol": { base: 3552, multiAgent: 553, tools: 4149, explainsPlugins: true, ...WIDE, effort: "low" },
  "gpt-5.6-terra": { base: 3552, multiAgent: 553, tools: 4149, explainsPlugins: true, ...WIDE, effort: "medium" },
  "gpt-5.6-luna": {
    base: 3552,
    multiAgent: 0,
    tools: 3157,
    subagentTools: 65,
    explainsPlugins: true,
    defersSubagents: true,
    ...WIDE,
    effort: "medium",
  },
  "gpt-5.5": {
    base: 4397,
    multiAgent: 0,
    tools: 1056,
    subagentTools: 56,
    defersSubagents: true,
    skillsGuide: 551,
    explainsPlugins: true,
    lacksCodeMode: true,
    ...NARROW,
    effort: "medium",
  },
};

export const OTHER_MODEL: Model = {
  base: 3523,
  multiAgent: 0,
  tools: 3457,
  subagentTools: 1896,
  lacksCodeMode: true,
  ...NARROW,
};

/** A name that extends a catalog name takes its entry, also behind one provider's prefix such as "openai/". */
export function catalogEntry(model: string): Model {
  const bare = model.replace(/^[\w-]+\/(?!.*\/)/, "");
  return Object.entries(CATALOG).find(([name]) => bare.startsWith(name))?.[1] ?? OTHER_MODEL;
}

/** o200k tokens without the working directory, and how many times its path comes on top. */
export interface Sandbox {
  /** The permissions text where the model may ask for approval, and where it may not. */
  asks: number;
  neverAsks: number;
  pathsInPermissions: number;
  environment: number;
  pathsInEnvironment: number;
}

export const SANDBOXES = {
  "read-only": { asks: 799, neverAsks: 64, pathsInPermissions: 0, environment: 97, pathsInEnvironment: 2 },
  "workspace-write": { asks: 828, neverAsks: 93, pathsInPermissions: 1, environment: 189, pathsInEnvironment: 7 },
  "danger-full-access": { asks: 803, neverAsks: 51, pathsInPermissions: 0, environment: 83, pathsInEnvironment: 2 },
} satisfies Record<string, Sandbox>;

/** o200k tokens. */
export const SIZES = {
  deferredList: 28,
  deferredSubagentTools: 15,
  subagentTools: 1057,
  untrustedNote: 5,
  autoReviewNote: 61,
  pluginsGuide: 209,
  /** What the description of a plugin's tool gains, without the plugin's name. */
  pluginToolNote: 8,
  instructionsWrapper: 16,
  globalSeparator: 5,
  skillsFrame: 77,
  absoluteSkillsFrame: 103,
  rolesFrame: 41,
  /** By how many of its model and effort a role fixes. */
  roleSettingsNote: [0, 15, 25],
};

/** o200k tokens of each entry. */
export const BUILTIN_ROLES = { default: 11, explorer: 202, worker: 207 };

/** The listing's preamble and headings, with and without a table of roots. From the source. */
export const FRAME_BYTES = { aliased: 310, absolute: 451 };

/** In order of precedence. From the source. */
export const PLUGIN_MANIFESTS = [
  ".codex-plugin/plugin.json",
  ".claude-plugin/plugin.json",
  ".cursor-plugin/plugin.json",
];

/** Where installing puts the skills that it makes of commands, their largest size, and what it adds to each. From the source. */
export const MIGRATED_COMMANDS = { folder: ".codex-plugin/migrated-command-skills", maxBytes: 4000, frameBytes: 133 };

export const SKILL_LIMITS = {
  depth: 6,
  nameLength: 64,
  descriptionLength: 1024,
  percentOfWindow: 2,
  /** From the source. */
  maxBudget: 10_000,
};

/** Their descriptions are ASCII, so bytes are also characters. */
export const BUNDLED_SKILLS = [
  { name: "imagegen", descriptionBytes: 570, descriptionTokens: 109 },
  { name: "openai-docs", descriptionBytes: 624, descriptionTokens: 128 },
  { name: "skill-creator", descriptionBytes: 106, descriptionTokens: 17 },
  { name: "skill-installer", descriptionBytes: 225, descriptionTokens: 47 },
];

/** The keys that a project's config cannot set. All but the first are from the source. */
export const USER_ONLY_KEYS = [
  "project_root_markers",
  "profile",
  "profiles",
  "model_provider",
  "model_providers",
  "notify",
  "otel",
  "openai_base_url",
  "chatgpt_base_url",
];

/** In Codex's own tokens, but in bytes for a model outside the catalog. From the source. */
export const TOOL_OUTPUT_LIMIT = 10_000;
export const BYTES_PER_TOKEN = 4;

/** o200k tokens that come with servers, and the characters of a deferred server's instructions that are sent. */
export const MCP = { resourceToolTokens: 369, namespaceTokens: 5, declarationTokens: 14, summaryLength: 250 };

/** Compaction starts at this share of the window at the latest. From the source. */
export const COMPACTION_SHARE = 0.9;

/** The keys that we read which mean nothing inside a table. */
export const TOP_LEVEL_KEYS = [
  "project_doc_max_bytes",
  "project_doc_fallback_filenames",
  "project_root_markers",
  "model_reasoning_effort",
  "model_context_window",
  "model_auto_compact_token_limit",
  "model_instructions_file",
  "tool_output_token_limit",
];

/** The efforts that the catalog lists for a model. From the source. */
export function effortsOf(model: string): string[] {
  const isOld = model.includes("gpt-5.5");
  const top = [
    !isOld && "max",
    !isOld && !model.includes("luna") && "ultra",
    model.includes("gpt-6.3-astra") && "persistent",
  ];
  return ["low", "medium", "high", "xhigh", ...top.filter((effort) => effort !== false)];
}

export const TOOL_HABITS: ToolHabits = {
  recorded: { program: "Codex", version: "0.177.3" },
  ofTwins: "first",
  replacement: "_",
};
