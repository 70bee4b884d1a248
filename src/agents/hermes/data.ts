// From NousResearch/hermes-agent, read and not run: agent/prompt_builder.py at 0006718,
// agent/subdirectory_hints.py at 0081f93, agent/skill_utils.py at 0019a7e and tools/threat_patterns.py at 00fd54f.

/** Those commits belong to no one release. */
export const SOURCE_VERSION = "source-2026-12";

export const OWN_NAMES = [".hermes.md", "HERMES.md"];
export const AGENTS_NAMES = ["AGENTS.override.md", "AGENTS.md", "agents.md"];
export const CLAUDE_NAMES = ["CLAUDE.md", "claude.md"];
export const CONFIG_FILE = ".hermes/config.yaml";

/** The cap on a file, in characters, follows the model's window unless the setting names one. */
export const CAP = { shareOfWindow: 0.06, least: 20_000, most: 500_000, setting: "context_file_max_chars" };
export const CHARS_PER_TOKEN = 4;
/** Ours, for a run that knows of no model. */
export const ASSUMED_WINDOW = 200_000;
export const NESTED_CAP = 32_000;
export const CUT = { keeps: "head-and-tail", head: 0.7, tail: 0.2 } as const;
/** With a name and a path of usual length. */
export const NOTICE = { tokens: 55, size: 210 };

/** The characters at the start of a file that the injection scan reads. */
export const SCANNED_CHARS = 65_536;

export const SKILL_FOLDERS = [".hermes/skills", ".agents/skills"];
export const DESCRIPTION_CAP = 60;
/** Never searched for skills. */
export const SKIPPED_FOLDERS =
  /^(?:\.(?:git|github|hub|archive|venv|tox|nox|(?:pytest|mypy|ruff)_cache)|venv|node_modules|site-packages|__pycache__)$/;
/** Not searched where they are part of a skill. */
export const SUPPORT_FOLDERS = ["references", "templates", "assets", "scripts"];
