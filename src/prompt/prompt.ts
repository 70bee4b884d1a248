import type { LineRange, Place, TextFile } from "../files/text-file.ts";
import type { Budget } from "./budget.ts";
import type { OwnPrices } from "./own-prices.ts";
import type { Installable, Plugin } from "./plugin.ts";
import type { Remedy } from "./remedy.ts";
import type { ServerUse } from "./server.ts";
import type { Settings } from "./settings.ts";

export const MODES = ["interactive", "headless", "subagent", "cron"] as const;
export type Mode = (typeof MODES)[number];

export type SourceKind = "builtin" | "instructions" | "skill" | "command" | "subagent" | "mcp" | "other";

/** One part of a request. Prompts may share a source, so it is never changed once made. */
export interface Source {
  kind: SourceKind;
  /** "on-demand" sources are not in the first request. */
  load: "start" | "on-demand";
  status: "full" | "truncated" | "skipped";
  /** The file that it comes from. The agent's own parts have none. */
  path?: string;
  file?: TextFile;
  /** A built-in part's label, the name of a skill or server, or which part of a file this is. */
  name?: string;
  /** The user's text as it arrives. */
  text: string;
  /** With what the agent wraps around the text. For an on-demand source, what it adds once it is loaded. */
  tokens: number;
  /** The file's lines that arrive whole and unaltered. */
  sentLines: readonly LineRange[];
  loss?: Loss;
  listing?: Listing;
  /** The plugin or extension that brings it. */
  plugin?: Plugin;
  server?: ServerUse;
  /** Set on an on-demand source that has not arrived yet. Its text and lines are what would. */
  trigger?: Trigger;
  /** The imports that bring it in, from the first file down. */
  importedBy?: readonly Place[];
  /** The agent itself sends again lines of the source before this one. */
  isExcerpt?: boolean;
  /** A cache breakpoint follows. */
  breakpoint?: boolean;
  /** Set on a part that differs from one request to another. */
  changes?: Change;
}

/** What a limit took from a source. */
export interface Loss {
  budget: Budget;
  /** In the budget's unit. */
  amount: number;
  /** The lines with text that do not arrive whole. Empty where only an entry in a listing is cut. */
  lines: readonly LineRange[];
}

/** A skill, command or subagent, which a request only names and describes. */
interface Listing {
  listed: boolean;
  /** UTF-16 units of the description that arrive, less any marker. */
  descriptionChars: number;
  /** The line of the description in its file. */
  line: number;
}

export interface Trigger {
  /** Ends the sentence "It arrives when …": "a file under pkg/api is read". */
  when: string;
  /** Whether reading this file brings it in. Absent where the model or the user asks for it. */
  matches?: (path: string) => boolean;
  /** Set where `matches` comes from glob patterns that the user wrote. */
  scope?: { at: Place; patterns: readonly string[] };
}

export interface Change {
  /** Text that the user's config takes from a URL or from a hook's output. Absent for a part of the agent's own. */
  from?: { kind: "url" | "hook"; at: Place };
  /** Ends the sentence "It changes …": "every day". */
  when: string;
  /** How to take the part out of the request, where a setting can. */
  remedy?: Remedy;
}

/** A file that sits where one might expect the agent to read it, and is not sent. */
export interface PassedOver {
  path: string;
  /** With a remedy, the first three are reported by shadowed-file, unread-file and invalid-frontmatter. */
  reason: "shadowed" | "wrong-place" | "invalid" | "disabled";
  /** Ends the sentence "It is not sent because …". */
  because: string;
  /** The line at fault, where there is one. */
  line?: number;
  /** The file that hides it. */
  by?: string;
  /** With this it is a finding. */
  remedy?: Remedy;
  /** In place of a remedy: `because` is a choice of the user's, or nothing suggests that they wanted the file sent. */
  isNormal?: true;
  /** A file in the wrong place is normally excused when another agent reads it there. */
  isMeantForThisAgent?: boolean;
  /** A cap on the severity, for behaviour that was neither recorded nor read in the source. */
  maxSeverity?: "warning" | "info";
}

export interface AgentName {
  id: string;
  name: string;
}

/** The request that one agent sends when it is started in one folder. */
export interface Prompt {
  agent: AgentName;
  version: string;
  cwd: string;
  mode: Mode;
  /** Set where one config defines several agents. */
  profile?: string;
  /** Set on the prompt of a user who has this plugin of the repository's, and nothing else. */
  installed?: Installable;
  /** In wire order. */
  sources: readonly Source[];
  passedOver: readonly PassedOver[];
  /** Every limit that can cut this prompt, spent or not. */
  budgets: readonly Budget[];
  settings: Settings;
  /** From our config. `priceOf` applies them to whichever model the settings name. */
  prices?: OwnPrices;
  /** The headings of the sections that the agent sends again after compaction. */
  repeatedSections?: readonly string[];
  /** The agent's own rough count of a text's tokens, where we know how it counts. */
  estimate?: (text: string) => number;
  /** A few words each: "a trusted repository". */
  assumed: readonly string[];
  /** A few words each: "2 MCP servers". */
  notCounted: readonly string[];
}
