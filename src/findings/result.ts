import type { Edit } from "../edits/edit.ts";
import type { LineRange } from "../files/text-file.ts";
import type { ManifestKind } from "../manifests/recognize.ts";
import type { Budget, Claim } from "../prompt/budget.ts";
import type { FileChangeInParts } from "../prompt/part-changes.ts";
import type { Installable } from "../prompt/plugin.ts";
import type { Mode, PassedOver, Source } from "../prompt/prompt.ts";
import type { SectionFate } from "../prompt/sections.ts";
import type { Caching, Setting, Thinking } from "../prompt/settings.ts";
import type { ToolChange } from "../prompt/tool-changes.ts";
import type { Totals } from "../prompt/totals.ts";
import type { Workload } from "../prompt/workload.ts";
import type { Effect, Finding } from "./finding.ts";
import type { ServerCost, ServerDetail } from "./server-result.ts";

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

/** The base prompt's cost in a month, in US dollars. A figure is null where a model in it has no price. */
export interface MonthDetail {
  total: number | null;
  /** The requests that people cause, by the workload. */
  interactive: number | null;
  /** Heartbeats and scheduled jobs. */
  unattended: number | null;
  /** The models that have no price. Null stands for one that the files do not name. */
  unpriced: (string | null)[];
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
  /** Set on the prompt of a user who has only this plugin. */
  plugin?: string;
  tokens: Totals & { modelEstimate: number; previousTotal?: number };
  model: SettingSummary<string> | null;
  thinking: SettingSummary<Omit<Thinking, "sideEffect">> | null;
  cost: CostDetail | null;
  dollars: MonthDetail;
  /** These, and `tokens.previousTotal`, come with a base. A change without a path is in the agent's own parts. */
  previousModel?: string | null;
  previousDollars?: MonthDetail;
  previousCost?: CostDetail | null;
  changes?: FileChangeInParts[];
  assumed: string[];
  notCounted: string[];
}

export interface SourceDetail extends Pick<Source, "kind" | "load" | "status" | "tokens" | "name"> {
  path?: string;
  /** The name of the plugin or extension that brings it. */
  plugin?: string;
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
  /** These two come with a base: the tokens before, and the tools that were added, removed or resized. */
  previousTokens?: number;
  changes?: ToolChange[];
  /** What the server would cost in each agent. */
  agents: ServerCost[];
  /** Each agent's cap on a tool's description, and how many tools are over it. */
  descriptionCaps: { agent: string; agentName: string; limit: number; toolsOver: number }[];
  notCounted: string[];
}

/** What a plugin adds to the base prompt of a user of one agent who has nothing else. */
export interface InstallSummary
  extends Pick<PromptSummary, "agent" | "agentName" | "version" | "assumed" | "notCounted"> {
  tokens: number;
  /** With a base. */
  previousTokens?: number;
  /** A month, on the agent's default model. Null where that has no price. */
  dollars: number | null;
  parts: { kind: Source["kind"]; count: number; tokens: number }[];
}

/** A plugin or skill pack of the repository. */
export interface PluginSummary extends Pick<Installable, "name" | "kind"> {
  path: string;
  /** Those that can install it. */
  agents: InstallSummary[];
}

interface Envelope {
  schemaVersion: 1;
  root: string;
}

export interface MoveDetail {
  path: string;
  line: number;
  endLine: number;
  heading: string;
  to: string;
  tokens: number;
  reason: string;
}

export interface RemedyDetail {
  text: string;
  caveat?: string;
  /** Whether `--fix` makes its edits. */
  safe: boolean;
  /** Empty where only a person can do it. Absent where `editsAt` stands for them. */
  edits?: (Edit & { type: "replace" | "set-key" | "create" | "delete" })[];
  /** Edits that move text are long, so they are given once. This is the index of the finding that has them. */
  editsAt?: number;
  /** Where it was tried. */
  effect?: Effect;
}

export interface FindingDetail
  extends Pick<Finding, "rule" | "severity" | "path" | "line" | "column" | "endLine" | "endColumn" | "agents"> {
  /** The start folders in which it happens. */
  startFolders: string[];
  /** A headline, then any further sentences, each on a line of its own. */
  message: string;
  help: string;
  /** The file to change, where that is another file. */
  cause?: string;
  remedies: RemedyDetail[];
}

/** What a run skipped or hid, so that a pass does not seem to cover it. */
export interface LeftOut {
  errorsOutsidePaths: number;
  hiddenByComments: number;
  /** Errors and warnings. */
  hiddenByConfig: number;
  /** Named files that nothing checked. */
  files: string[];
  /** Folders with an instruction file, taken for examples, fixtures or others' code. */
  folders: string[];
  /** The names of agents whose marks are here, and that the config's list leaves out. */
  agents: string[];
  /** Those that the change moves, whose earlier files are not in this clone. */
  submodules: string[];
}

export interface LintResult extends Envelope {
  /** What the figures in dollars a month rest on. */
  workload: Workload;
  prompts: PromptSummary[];
  plugins: PluginSummary[];
  manifests: ManifestSummary[];
  findings: FindingDetail[];
  /** The moves that `optimize` would make, where they end a loss among the findings. */
  plan?: MoveDetail[];
  /**
   * What it was compared with. `changedChecks` are our config and baseline where the change edits them, and files that
   * gain a disabling comment. `hiddenErrors` counts the errors that those edits hide.
   */
  base?: { ref: string; commit: string; changedChecks: string[]; hiddenErrors: number };
  /** How many findings the baseline left out, where there is one. */
  baselined?: number;
  leftOut: LeftOut;
}

export interface ReportResult extends Envelope {
  prompts: PromptDetail[];
  /** Those in or under the folder. */
  plugins: PluginSummary[];
  /** Where that is one plugin: its users' prompt in each agent. */
  pluginPrompts: PromptDetail[];
  /** The measured MCP servers of all these prompts, or the one that the report is about. */
  servers: ServerDetail[];
}

/** A lint result before a reporter has put its findings in words. */
export interface Linted extends Omit<LintResult, "findings"> {
  findings: Finding[];
}
