import type { AgentName } from "../../prompt/prompt.ts";
import type { ToolHabits } from "../../prompt/tool-habits.ts";

export const GEMINI: AgentName = { id: "gemini-cli", name: "Gemini CLI" };

/** Every figure here was recorded from this version, unless a comment says that it comes from the source. */
export const RECORDED_VERSION = "0.72.0";

export const CONTEXT_FILE = "GEMINI.md";
export const EXTENSION_MANIFEST = "gemini-extension.json";
export const SYSTEM_FOLDER = "/etc/gemini-cli";
export const IMPORT_DEPTH = 5;

/** What "auto" falls back to when its routing call picks nothing. */
export const DEFAULT_MODEL = "gemini-3.1-pro-preview";

/** What each alias stands for with an API key. Those of the Pro models come from the source. */
export const MODEL_ALIASES: ReadonlyMap<string, string> = new Map([
  ["auto", DEFAULT_MODEL],
  ["pro", DEFAULT_MODEL],
  ["auto-gemini-3", DEFAULT_MODEL],
  ["auto-gemini-2.5", "gemini-2.5-pro"],
  ["flash", "gemini-3.8-flash"],
  ["flash-lite", "gemini-3.5-flash-lite"],
  // These are models too, but the agent sends their successors.
  ["gemini-3.5-flash", "gemini-3.8-flash"],
  ["gemini-3.1-flash-lite", "gemini-3.5-flash-lite"],
]);

/** o200k tokens. The system prompt is whole: in a repository, with the built-in skills and subagents. */
export interface Family {
  prompt: { headless: number; interactive: number };
  tools: { headless: number; interactive: number };
}

export const CURRENT: Family = {
  prompt: { headless: 6481, interactive: 6500 },
  tools: { headless: 1790, interactive: 3812 },
};

/** The interactive sizes were not recorded: they add what that mode adds on Gemini 3. */
export const OLDER: Family = {
  prompt: { headless: 5078, interactive: 5097 },
  tools: { headless: 1659, interactive: 3681 },
};

/** o200k tokens on Gemini 3. A headless run leaves out those that need approval. The aliases are from the source. */
export const BUILTIN_TOOLS = [
  { name: "update_topic", tokens: 202, needsApproval: false, aliases: ["UpdateTopicTool"] },
  { name: "list_directory", tokens: 185, needsApproval: false, aliases: ["LSTool"] },
  { name: "read_file", tokens: 229, needsApproval: false, aliases: ["ReadFileTool"] },
  {
    name: "grep_search",
    tokens: 590,
    needsApproval: false,
    aliases: ["GrepTool", "RipGrepTool", "search_file_content"],
  },
  { name: "glob", tokens: 225, needsApproval: false, aliases: ["GlobTool"] },
  { name: "google_web_search", tokens: 138, needsApproval: false, aliases: ["WebSearchTool"] },
  { name: "enter_plan_mode", tokens: 58, needsApproval: false, aliases: ["EnterPlanModeTool"] },
  { name: "invoke_agent", tokens: 156, needsApproval: false, aliases: ["AgentTool"] },
  { name: "replace", tokens: 360, needsApproval: true, aliases: ["EditTool"] },
  { name: "write_file", tokens: 132, needsApproval: true, aliases: ["WriteFileTool"] },
  { name: "web_fetch", tokens: 144, needsApproval: true, aliases: ["WebFetchTool"] },
  { name: "run_shell_command", tokens: 500, needsApproval: true, aliases: ["ShellTool"] },
  { name: "activate_skill", tokens: 147, needsApproval: true, aliases: ["ActivateSkillTool"] },
];

export function familyOf(model: string): Family {
  return /^gemini-[12]\b/.test(model) ? OLDER : CURRENT;
}

/** o200k tokens, without the names, descriptions and paths that come on top. */
export const SIZES = {
  gitSection: 380,
  subagentSection: 713,
  skillsFrame: 89,
  skillEntry: 26,
  subagentEntry: 22,
  globalPreamble: 180,
  memoryFrame: 44,
  contextTags: 8,
  sessionContext: 67,
  treeFrame: 29,
  treeCutNote: 29,
  /** The property that is added to each MCP tool's schema. */
  toolProperty: 55,
  serverInstructions: 28,
};

/** o200k tokens of each entry. */
export const BUILTIN_SKILLS = { "skill-creator": 119, "antigravity-support": 128 };

/** The size of a marker around or in place of a user's text, without the paths in it. */
export interface Marker {
  bytes: number;
  tokens: number;
}

export const MARKERS = {
  fileStart: { bytes: 23, tokens: 6 },
  fileEnd: { bytes: 32, tokens: 9 },
  flatStart: { bytes: 15, tokens: 4 },
  flatEnd: { bytes: 24, tokens: 7 },
  importStart: { bytes: 25, tokens: 5 },
  importEnd: { bytes: 30, tokens: 7 },
  unreadable: { bytes: 70, tokens: 18 },
  outside: { bytes: 49, tokens: 9 },
  cycle: { bytes: 33, tokens: 6 },
  discovered: { bytes: 43, tokens: 8 },
  discoveredEnd: { bytes: 26, tokens: 5 },
  partialRead: { bytes: 329, tokens: 82 },
  longLine: { bytes: 15, tokens: 5 },
} satisfies Record<string, Marker>;

/** `lineLength` is from the source. */
export const READ_LIMITS = { lines: 2000, lineLength: 2000, resultBytes: 65_536, keptBytes: 65_340 };

/** From the source, as are all that follow. */
export const FOLDER_TREE = { entries: 200, neverEntered: ["node_modules", ".git", "dist", "__pycache__"] };

export const TOOL_NAME = { longest: 63, keptAtEachEnd: 30 };
export const WINDOWS = { gemini: 1_048_576, gemma: 256_000 };
export const COMPRESSION_THRESHOLD = 0.5;
export const TOOL_OUTPUT_LIMIT = 40_000;
export const OLDER_THINKING_BUDGET = 8192;

/** Its own token estimate: a weight for each UTF-16 unit, until the text is so long that all count as ASCII. */
export const ESTIMATE = { ascii: 0.25, other: 1.5, longest: 100_000 };

/** The other built-in tools that a subagent may list. */
export const OTHER_TOOL_NAMES = [
  "ask_user",
  "complete_task",
  "exit_plan_mode",
  "get_internal_docs",
  "list_mcp_resources",
  "read_many_files",
  "read_mcp_resource",
  "search_file_content",
  "tracker_add_dependency",
  "tracker_create_task",
  "tracker_get_task",
  "tracker_list_tasks",
  "tracker_update_task",
  "tracker_visualize",
  "write_todos",
];

export const TOOL_HABITS: ToolHabits = {
  recorded: { program: "Gemini CLI", version: "0.72.0" },
  ofTwins: "last",
  replacement: "_",
};
