import type { LineRange } from "../files/text-file.ts";
import type { ManifestKind } from "../manifests/recognize.ts";
import type { Budget, Claim } from "../prompt/budget.ts";
import type { SourceChange } from "../prompt/previous.ts";
import type { Mode, PassedOver, Source } from "../prompt/prompt.ts";
import type { SectionFate } from "../prompt/sections.ts";
import type { Caching, Setting, Thinking } from "../prompt/settings.ts";
import type { Totals } from "../prompt/totals.ts";
import type { DetailedFinding, Finding } from "./finding.ts";

// The shapes of the JSON formats and of the library's answers. Fields may be added, never renamed or removed.

export interface SettingSummary<Value> {
  value: Value;
  origin: Setting<Value>["origin"];
  /** Where it is written, for the origin "file". */
  path?: string;
  line?: number;
}

/** An estimate of the base prompt's cost in one request, in US dollars. */
export interface CostDetail {
  model: string;
  /** Null for the user's own prices. */
  priceDate: string | null;
  cold: number;
  cached: number;
}

export interface CacheDetail {
  mode: Caching["mode"];
  lifetimeSeconds: number | null;
  /** The shortest prefix that the provider caches, in its own tokens; 0 when unknown. */
  minimumTokens: number;
  /** The prefix that any two conversations share, in tokens and in leading sources. */
  stableTokens: number;
  stableSources: number;
  endsAfter: string | null;
  endsBecause: string;
}

export interface PromptSummary {
  agent: string;
  agentName: string;
  version: string;
  cwd: string;
  mode: Mode;
  profile: string | null;
  tokens: Totals & { modelEstimate: number; previousTotal?: number };
  model: SettingSummary<string> | null;
  thinking: SettingSummary<Omit<Thinking, "sideEffect">> | null;
  cost: CostDetail | null;
  /** These two, and `tokens.previousTotal`, come with a base. A change without a path is in the agent's own parts. */
  previousCost?: CostDetail | null;
  changes?: SourceChange[];
  assumed: string[];
  notCounted: string[];
}

export interface SourceDetail extends Pick<Source, "kind" | "load" | "status" | "tokens" | "name"> {
  path?: string;
  /** The tokens of the base prompt that a change to it writes to the cache again. */
  rewrites?: number;
  sentLines?: LineRange[];
  /** The lines that a limit took. */
  lostLines?: LineRange[];
  /** On request. */
  sections?: SectionFate[];
  listed?: boolean;
  descriptionChars?: number;
  /** What the body of a skill, command or subagent adds when it is used. */
  tokensWhenUsed?: number;
  /** For an on-demand source that has not arrived. */
  arrivesWhen?: string;
  toolsNamed?: number;
  toolsDescribed?: number;
  /** Whether an MCP server has a saved tool list. */
  measured?: boolean;
}

export interface BudgetDetail extends Pick<Budget, "name" | "unit" | "limit" | "wanted"> {
  /** For a cap on one file. */
  path?: string;
  setting?: string;
  /** In the order served. The agent's own have no path. */
  claims: Claim[];
}

export interface PromptDetail extends PromptSummary {
  tokens: PromptSummary["tokens"] & { agentEstimate: number };
  window: number | null;
  cache: CacheDetail | null;
  sources: SourceDetail[];
  budgets: BudgetDetail[];
  passedOver: Pick<PassedOver, "path" | "reason" | "because">[];
}

export interface ManifestSummary {
  path: string;
  kind: ManifestKind;
  /** Both are null where the file lists no tools. */
  tools: number | null;
  tokens: number | null;
  /** Each agent's cap on a tool's description, and how many tools are over it. */
  descriptionCaps: { agent: string; agentName: string; limit: number; toolsOver: number }[];
  notCounted: string[];
}

interface Envelope {
  schemaVersion: 1;
  root: string;
}

export interface LintResult extends Envelope {
  prompts: PromptSummary[];
  manifests: ManifestSummary[];
  findings: Finding[];
  /** What it was compared with. `changedChecks` are our config and baseline where the change edits them, and files that gain a disabling comment. */
  base?: { ref: string; commit: string; changedChecks: string[] };
  /** How many findings the baseline left out, where there is one. */
  baselined?: number;
}

export interface ReportResult extends Envelope {
  prompts: PromptDetail[];
}

/** A lint result with what our own reporters need. */
export interface DetailedLintResult extends LintResult {
  findings: DetailedFinding[];
}
