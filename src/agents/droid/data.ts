import type { AgentName } from "../../prompt/prompt.ts";
import type { ReadTool } from "../declared/read-tool.ts";

export const DROID: AgentName = { id: "droid", name: "Droid" };

/** Every figure was recorded from this version, unless a comment says that it comes from the source. */
export const RECORDED_VERSION = "0.215.0";

/** From the source: the first choice of an account that may use every model. */
export const DEFAULT_MODEL = "gpt-5.6-sol";
export const DEFAULT_EFFORT = "high";

/** Each folder is searched, and then these inside it. In the home folder only these are. */
export const DOT_FOLDERS = [".factory", ".agents", ".agent"];

/** Of each inner list, the first that can be read is sent. */
export const INSTRUCTION_NAMES = [
  ["CLAUDE.md", "Claude.md"],
  ["AGENTS.md", "Agents.md", "agents.md"],
];
export const DESIGN_NAMES = [["DESIGN.md", "Design.md", "design.md"]];

/** In UTF-16 units. */
export const LIMITS = { files: 80_000, tags: 41, reserve: 100, least: 200, oneFind: 40_000, description: 1024 };
export const READ: ReadTool = {
  lines: 2400,
  limit: 60_000,
  unit: "utf16",
  keeps: "head",
  foldsLineEnds: true,
  noticeTokens: 26,
};
export const LISTED_ENTRIES = 20;

/** The listings get these shares of the compaction limit. */
export const SHARES = { skills: 0.015, droids: 0.01 };
export const COMPACTION_TOKENS = 250_000;
export const CHARS_PER_TOKEN = 4;

/** o200k tokens. Without `--auto`, `droid exec` has only the read-only tools. */
export const TOOL_TOKENS = { claude: { readOnly: 5102, all: 7015 }, other: { readOnly: 5109, all: 7157 } };
export const SIZES = {
  system: 816,
  commentAdvice: 77,
  deferredTools: 219,
  skillsHead: 25,
  builtinDroids: 113,
  droidsHead: 70,
  environment: 131,
  workspace: 70,
  filesHead: 32,
  fileTags: 15,
  cutNotice: 14,
};

/** From the source. */
export const GETS_COMMENT_ADVICE = /claude-(?:opus-4-[78]|(?:opus|sonnet|fable)-5)/;

/** The line of each in the listing. */
export const BUILTIN_SKILLS: Readonly<Record<string, readonly [characters: number, tokens: number]>> = {
  "agent-browser": [292, 64],
  tuistory: [192, 41],
  "detect-overlapping-workstreams": [342, 67],
  "install-code-review": [250, 49],
  "install-triage": [380, 83],
  review: [257, 50],
  simplify: [133, 24],
  "session-navigation": [300, 58],
  "pdf-document": [200, 42],
  powerpoint: [206, 46],
  excel: [197, 43],
  "word-document": [180, 40],
  "install-qa": [273, 61],
  "security-review": [360, 74],
  "deep-security-review": [846, 172],
  incident: [252, 50],
  wiki: [114, 22],
  "wiki-video-gen": [198, 41],
  "install-wiki": [220, 44],
  "browse-wiki": [64, 13],
};

export type FieldType = "text" | "text or a list" | "true or false" | "a table";

/** From the source. One value of another type makes it drop the whole frontmatter. Unknown keys are allowed. */
export const SKILL_FIELDS: Readonly<Record<string, FieldType>> = {
  name: "text",
  description: "text",
  license: "text",
  compatibility: "text",
  metadata: "a table",
  "allowed-tools": "text or a list",
  tools: "text or a list",
  enabled: "true or false",
  "user-invocable": "true or false",
  "disable-model-invocation": "true or false",
};
export const DROID_FIELDS: Readonly<Record<string, FieldType>> = {
  name: "text",
  description: "text",
  model: "text",
  reasoningEffort: "text",
  tools: "text or a list",
  mcpServers: "text or a list",
};

/** From the source. Other events are allowed, and never fire. */
export const HOOK_EVENTS = [
  "PreToolUse",
  "PostToolUse",
  "Notification",
  "UserPromptSubmit",
  "Stop",
  "SubagentStop",
  "PreCompact",
  "SessionStart",
  "SessionEnd",
];

/** From the source. An entry of any type but these two is started as a command. */
export const SERVER_SCHEMA = {
  type: "object",
  properties: {
    command: { type: "string" },
    args: { type: "array" },
    env: { type: "object" },
    url: { type: "string" },
    headers: { type: "object" },
    enabledTools: { type: "array" },
    disabledTools: { type: "array" },
  },
  if: { required: ["url"], not: { required: ["command"] } },
  // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
  then: { required: ["type"], properties: { type: { enum: ["http", "sse"] } } },
  else: { required: ["command"] },
};
