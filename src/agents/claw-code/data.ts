import type { AgentName } from "../../prompt/prompt.ts";

export const CLAW_CODE: AgentName = { id: "claw-code", name: "claw-code" };

/** Every figure here was read in, or counted from, the source of ultraworkers/claw-code at this commit. */
export const VERSION = "0.1.3";
export const COMMIT = "08106b0c";

export const DEFAULT_MODEL = "anthropic/claude-opus-4-7";
/** In order of precedence. */
export const MODEL_VARIABLES = ["CLAW_MODEL", "ANTHROPIC_MODEL", "ANTHROPIC_DEFAULT_MODEL"];

/** In code points. The marker follows a cut file and is charged to the total. */
export const LIMITS = { file: 4000, total: 12_000, marker: 13 };

/** o200k tokens. */
export const SIZES = {
  tools: 3770,
  mcpWrappers: 158,
  base: 354,
  /** With the headings of the project and config sections. */
  environment: 81,
  instructionsHeader: 14,
  fileHeading: 14,
  marker: 5,
  omissionNotice: 12,
  /** Without its path. */
  configLine: 5,
  toolWithoutDescription: 6,
  readEnvelope: 45,
};

/** In loading order, within one folder. A path that ends in "/" is a folder of rules. */
export const OWN_PATHS = [
  "CLAUDE.md",
  "CLAW.md",
  "AGENTS.md",
  "CLAUDE.local.md",
  ".claw/CLAUDE.md",
  ".claude/CLAUDE.md",
  ".claw/instructions.md",
  ".claw/rules/",
  ".claw/rules.local/",
];

/** These follow, as far as `rulesImport` lets them. */
export const IMPORTED_PATHS: Readonly<Record<string, readonly string[]>> = {
  cursor: [".cursorrules", ".cursor/rules/"],
  copilot: [".github/copilot-instructions.md"],
  windsurf: [".windsurfrules", ".windsurfrules/"],
  plandex: [".plandex/instructions.md"],
  crush: [".crush/CLAUDE.md", ".crush/rules/"],
};

/** In the working directory, lowest first. */
export const PROJECT_CONFIGS = [".claw.json", ".claw/settings.json", ".claw/settings.local.json"];
export const SKILL_FOLDERS = [".omc/skills", ".agents/skills", ".claw/skills", ".codex/skills", ".claude/skills"];

/** Input tokens summed over a session's requests. */
export const COMPACTION_TOKENS = 100_000;
export const SHELL_OUTPUT_BYTES = 16_384;
export const READ_BYTES = 10 * 2 ** 20;
export const DIFF_BYTES = 50_000;
export const BYTES_PER_TOKEN = 4;
