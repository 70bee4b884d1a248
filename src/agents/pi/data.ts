import type { AgentName } from "../../prompt/prompt.ts";
import type { ReadTool } from "../declared/read-tool.ts";

export const PI: AgentName = { id: "pi", name: "Pi" };

/** Every figure was recorded from this version, unless a comment says that it comes from the source. */
export const RECORDED_VERSION = "1.11.0";

/** Pi takes the default of whichever provider has a key. This is Anthropic's. */
export const ASSUMED_MODEL = "claude-opus-5-5";
export const DEFAULT_THINKING = "medium";

/** The first that a folder has hides the others. */
export const INSTRUCTION_NAMES = ["AGENTS.override.md", "AGENTS.md", "AGENTS.MD", "CLAUDE.md", "CLAUDE.MD"];
export const IGNORE_FILES = [".gitignore", ".ignore", ".fdignore"];

export const DEFAULT_TOOLS = ["read", "bash", "edit", "write"];

/** o200k tokens of each tool's definition, and of its lines in the built-in prompt. */
export const TOOLS: ReadonlyMap<string, readonly [definition: number, lines: number]> = new Map([
  ["read", [193, 21]],
  ["bash", [139, 45]],
  ["edit", [261, 72]],
  ["write", [102, 22]],
  ["grep", [251, 13]],
  ["find", [154, 13]],
  ["ls", [107, 5]],
  ["codemode", [452, 41]],
  ["tool_search", [143, 17]],
]);

/** o200k tokens. */
export const SIZES = {
  toolsFrame: 10,
  placeholderTool: 42,
  system: 323,
  addendumTags: 9,
  filesHead: 16,
  fileTags: 11,
  skillsHead: 64,
  skillTags: 27,
  codemodeHead: 30,
  codemodeLine: 20,
  searchHead: 35,
  searchLine: 5,
  modelAndFolder: 44,
};

/** From the source: the models that get a placeholder tool, and those whose thinking cannot be switched off. */
export const GETS_PLACEHOLDER = /claude-(?:fable|opus-(?:4-8|5)|(?:sonnet|haiku)-5-[5-9])/;
export const ALWAYS_THINKS = /claude-(?:fable|(?:opus|sonnet)-5-[5-9])/;

export const READ: ReadTool = { lines: 2000, limit: 51_200, unit: "bytes", keeps: "head-lines", noticeTokens: 28 };

/** In UTF-16 units. */
export const SERVER_SUMMARY = 250;
export const CHARS_PER_TOKEN = 4;

const EXPOSURE = { enum: ["codemode", "codemode-deferred", "deferred", "direct", "hidden"] };
const STRINGS = { type: "object", additionalProperties: { type: "string" } };

/** From the source. Unknown keys are allowed. */
export const SERVER_SCHEMA = {
  type: "object",
  properties: {
    enabled: { type: "boolean" },
    description: { type: "string" },
    timeout: { type: "number", exclusiveMinimum: 0 },
    exposure: EXPOSURE,
    toolExposure: { type: "object", additionalProperties: EXPOSURE },
  },
  if: { required: ["url"], not: { required: ["command"] } },
  // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
  then: {
    properties: {
      type: { enum: ["http", "streamable-http"] },
      url: { type: "string", pattern: "^[Hh][Tt][Tt][Pp][Ss]?:" },
      headers: STRINGS,
    },
  },
  else: {
    required: ["command"],
    properties: {
      type: { enum: ["stdio"] },
      command: { type: "string" },
      args: { type: "array", items: { type: "string" } },
      env: STRINGS,
      cwd: { type: "string" },
    },
  },
};
