// Read in the source of 2026.3.28 and 2026.9.6. Characters are UTF-16 units, and tokens are o200k.
import { compareVersions } from "../shared/versions.ts";
import { OLDEST, releaseOf } from "./data.ts";

export const EARLY_RELEASE = "2026.3.28";
export const LATEST_RELEASE = "2026.9.6";

/** The listing's default limit fell in this release. Later ones are taken to work like the latest. */
const FIRST_LATE_RELEASE = "2026.4.15";

export function isEarly(version: string): boolean {
  return compareVersions(version, FIRST_LATE_RELEASE) < 0;
}

/** What OpenClaw itself brings to the listing comes from the same recording as its other sizes. */
export function hasEarlyBuiltins(version: string): boolean {
  return releaseOf(version).recorded === OLDEST;
}

/** The defaults of `skills.limits`. */
export const SKILL_LIMITS = {
  maxSkillsPromptChars: 18_000,
  maxSkillsInPrompt: 150,
  maxSkillsLoadedPerSource: 200,
  maxCandidatesPerRoot: 300,
  maxSkillFileBytes: 256_000,
};
export const EARLY_SKILL_LIMITS = { ...SKILL_LIMITS, maxSkillsPromptChars: 30_000 };

export const USUAL_STATE = "~/.openclaw";

/** How many folders below a root a skill may lie. */
export const DEPTH = { early: 1, extraFolder: 2, usual: 6 };

/** How much of each description a listing shows. */
export type Form = "full" | "short" | "bare";

/** The characters around the entries. */
export const FRAME: Record<Form, number> = { full: 370, short: 378, bare: 363 };
export const EARLY_FRAME = { full: 368, bare: 361, keptForNote: 150 };
/** The frame starts with blank lines, which are trimmed unless a note stands before them. */
export const FRAME_INDENT = 2;

/** The note above a listing that was cut, less the digits of its two counts. */
export const NOTES = {
  allListed: { full: undefined, short: { chars: 102, tokens: 24 }, bare: { chars: 100, tokens: 24 } },
  someDropped: { full: { chars: 73, tokens: 24 }, short: { chars: 114, tokens: 30 }, bare: { chars: 112, tokens: 30 } },
};

export const DESCRIPTION_LENGTH = { least: 4, leastForWindow: 64, most: 220 };
export const WINDOW_TOKENS_PER_CHARACTER = 5;

export const SKILL_TOKENS = { guide: 60, earlyGuide: 131, frame: 72, descriptionTags: 6 };

/** Where the recordings were made. It stands in for a machine that we cannot see. */
export const RECORDED_MACHINE = {
  installFolder: "/agent/node_modules/openclaw",
  platform: "linux",
  programs: ["curl", "jq", "node", "python3", "rg", "tmux"],
};
