import type { AgentName } from "../../prompt/prompt.ts";
import type { ToolHabits } from "../../prompt/tool-habits.ts";
import { compareVersions } from "../shared/versions.ts";

export const OPENCLAW: AgentName = { id: "openclaw", name: "OpenClaw" };

/** The two versions that were recorded. */
export const OLDEST = "2026.3.28";
export const NEWEST = "2026.9.6";
export type Recorded = typeof OLDEST | typeof NEWEST;

/** How one version behaves. */
export interface Release {
  /** The nearest recorded version, whose sizes stand in. */
  recorded: Recorded;
  /** Default caps on workspace files, in UTF-16 units. */
  fileCap: number;
  totalCap: number;
  userCap?: number;
  /** Whether the marker of a cut counts against the cap, with 75% head and 25% tail; else 70% and 20%. */
  fitsMarker: boolean;
  /** Whether those shares were seen for this version, rather than inferred. */
  hasKnownShares: boolean;
  hasDigest: boolean;
  readsLowercaseMemory: boolean;
  readsToolsAndHeartbeat: boolean;
  followsLinks: boolean;
  /** Whether it deletes BOOTSTRAP.md once the workspace is set up. */
  endsSetup: boolean;
  /** Whether an agent's entry can set its own caps, and gets a folder inside the default workspace. */
  hasAgentOverrides: boolean;
  rejectsRetiredKeys: boolean;
  /** Whether it takes the default heartbeat prompt of older templates out of a workspace file. */
  removesHeartbeatBlock: boolean;
  toolSearch: "never" | "local models" | "always";
  hasAutoCodeMode: boolean;
  /** Whether skills go unlisted for an agent without the `read` tool. */
  skillsNeedRead: boolean;
  /** Characters of one tool result. */
  toolResultCap: number | "by window";
  /** Whether it has `contextLimits` and `startupContext`. */
  hasContextLimits: boolean;
  /** Characters of AGENTS.md that come back after compaction. */
  postCompactionCap: number;
  keepsJobsInDatabase: boolean;
  /** Whether a job is light by default when its message is a shell command. */
  lightensCommands: boolean;
  /** Whether heartbeats need the scheduler, and by default an owner to report to. */
  schedulesBeats: boolean;
  /** Whether a heartbeat under `agents.defaults` is every agent's, and not only the default one's. */
  sharesHeartbeat: boolean;
}

const EARLIEST: Release = {
  recorded: OLDEST,
  fileCap: 20_000,
  totalCap: 24_000,
  fitsMarker: false,
  hasKnownShares: true,
  hasDigest: false,
  readsLowercaseMemory: true,
  readsToolsAndHeartbeat: true,
  followsLinks: true,
  endsSetup: false,
  hasAgentOverrides: false,
  rejectsRetiredKeys: false,
  removesHeartbeatBlock: false,
  toolSearch: "never",
  hasAutoCodeMode: false,
  skillsNeedRead: false,
  toolResultCap: 400_000,
  hasContextLimits: false,
  postCompactionCap: 3000,
  keepsJobsInDatabase: false,
  lightensCommands: false,
  schedulesBeats: false,
  sharesHeartbeat: false,
};

/** From the changelog and from comparing packages. An undated change sits where it can raise no false alarm. */
const CHANGES: readonly [since: string, change: Partial<Release>][] = [
  ["2026.2.17", { totalCap: 150_000 }],
  ["2026.3.29", { hasAgentOverrides: true, hasContextLimits: true }],
  ["2026.4.5", { toolResultCap: 40_000 }],
  ["2026.4.15", { fileCap: 12_000, totalCap: 60_000 }],
  ["2026.4.20", { fitsMarker: true, hasKnownShares: false }],
  ["2026.4.23", { readsLowercaseMemory: false }],
  ["2026.5.19", { hasDigest: true }],
  ["2026.5.28", { hasKnownShares: true, toolResultCap: "by window" }],
  ["2026.6.1", { fileCap: 20_000, keepsJobsInDatabase: true }],
  // Halfway between the two recordings.
  ["2026.6.17", { recorded: NEWEST, skillsNeedRead: true, lightensCommands: true }],
  ["2026.8.1", { userCap: 4000, readsToolsAndHeartbeat: false, schedulesBeats: true }],
  ["2026.9.5", { toolSearch: "local models" }],
  [
    "2026.9.6",
    {
      toolSearch: "always",
      hasAutoCodeMode: true,
      followsLinks: false,
      endsSetup: true,
      rejectsRetiredKeys: true,
      removesHeartbeatBlock: true,
      postCompactionCap: 1800,
      sharesHeartbeat: true,
    },
  ],
];

export function releaseOf(version: string): Release {
  const reached = CHANGES.filter(([since]) => compareVersions(version, since) >= 0);
  return Object.assign({}, EARLIEST, ...reached.map(([, change]) => change));
}

/** With less of the total left than this, no further file is sent. */
export const LEAST_ROOM = 64;
export const MAX_FILE_BYTES = 2 * 2 ** 20;

/** Defaults from the source: in characters, in pixels, and the tokens that compaction keeps free. */
export const CAPS = { memoryRead: 12_000, startupNote: 1200, startupNotes: 2800 };
export const IMAGE_PIXELS = 1200;
export const RESERVE = { tokens: 20_000, mostOfWindow: 0.25, oldTokens: 16_384 };

/** The values of `cacheRetention`. Any other is ignored. */
export const RETENTIONS = ["none", "short", "long"];

export interface Template {
  chars: number;
  /** With its heading. */
  tokens: number;
}

const DROPPED_TEMPLATES = { "TOOLS.md": { chars: 850, tokens: 213 }, "HEARTBEAT.md": { chars: 192, tokens: 55 } };

/** What OpenClaw writes in place of an absent file. */
export const TEMPLATES: Readonly<Record<Recorded, Readonly<Record<string, Template>>>> = {
  [OLDEST]: {
    "AGENTS.md": { chars: 7809, tokens: 1849 },
    "SOUL.md": { chars: 1664, tokens: 385 },
    "IDENTITY.md": { chars: 633, tokens: 179 },
    "USER.md": { chars: 474, tokens: 126 },
    "BOOTSTRAP.md": { chars: 1450, tokens: 370 },
    ...DROPPED_TEMPLATES,
  },
  [NEWEST]: {
    "AGENTS.md": { chars: 6305, tokens: 1376 },
    "SOUL.md": { chars: 1561, tokens: 374 },
    "IDENTITY.md": { chars: 1398, tokens: 376 },
    "USER.md": { chars: 1136, tokens: 247 },
    "BOOTSTRAP.md": { chars: 7822, tokens: 1756 },
    ...DROPPED_TEMPLATES,
  },
};

/** Lengths of the lines that stand in for a file, less the path that the first one holds. */
export const MARKERS = { missing: { chars: 23, tokens: 7 }, unreadable: { chars: 48, tokens: 12 } };

/** o200k tokens of the header above the files, and what it grows by with each of them. */
export const FILES_HEADER: Readonly<Record<Recorded, { base: number; with: Readonly<Record<string, number>> }>> = {
  [OLDEST]: { base: 43, with: {} },
  [NEWEST]: { base: 8, with: { "SOUL.md": 17, "USER.md": 18, "MEMORY.md": 21 } },
};

/** o200k tokens. The oldest version's warning names each file that was cut. */
export const NOTICES = { setup: 74, cut: 38, oldCut: 56, oldCutPerFile: 22, cutMarker: 33, digestMarkers: 55 };

/** Under `agents.defaults`. The first five were seen to stop the newest version; the rest are from its docs. */
export const RETIRED_DEFAULTS = [
  "bootstrapPromptTruncationWarning",
  "compaction.reserveTokensFloor",
  "contextLimits.toolResultMaxChars",
  "contextPruning.keepLastAssistants",
  "heartbeat.ackMaxChars",
  "systemPromptOverride",
  "llm",
  "memorySearch",
];

/** Lengths in UTF-16 units, those of names from the source; and what having a server adds in code mode. */
export const MCP = { descriptionLength: 1200, serverNameLength: 30, nameLength: 64, codeModeTokens: 135 };

export const TOOL_HABITS: ToolHabits = {
  recorded: { program: "OpenClaw", version: "2026.9.6" },
  ofTwins: "neither",
  replacement: "-",
  fillsDescription: true,
};
