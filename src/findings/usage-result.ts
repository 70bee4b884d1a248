export const GROUPINGS = ["day", "model", "project", "kind"] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** In the order in which they are tried. */
const BREAK_CAUSES = ["model", "compaction", "idle", "prefix", "unknown"] as const;
export type BreakCause = (typeof BREAK_CAUSES)[number];

/** US dollars for the requests whose model has a price; null where none has. */
export type Dollars = number | null;

/** `input`, `cacheRead` and `cacheWrite` are the whole prompt between them. */
export interface UsageTotals {
  requests: number;
  input: number;
  cacheRead: number;
  cacheWrite: number;
  /** A part of `cacheWrite`. */
  cacheWrite1h: number;
  output: number;
  /** A part of `output`. */
  reasoning: number;
  dollars: Dollars;
}

export interface UsageGroup extends UsageTotals {
  /** The day, model, project, kind or agent. Null where the log does not say. */
  key: string | null;
  hitShare: number;
  /** The requests that `dollars` leaves out. */
  unpricedRequests: number;
}

export interface CacheBreak {
  agent: string;
  session: string;
  time: string | null;
  project: string | null;
  model: string;
  /** Of the request, as in the totals by kind. */
  kind: string;
  cause: BreakCause;
  /** What the request could have read from the cache and did not. */
  tokens: number;
  /** What those tokens cost beyond reading them. */
  dollars: Dollars;
  /** Since the thread's last request. */
  gapSeconds: number | null;
}

/** What sending the base prompt again in each request came to. */
export interface BaseShare {
  /** The requests whose base prompt could be measured. */
  requests: number;
  tokens: number;
  dollars: Dollars;
}

/** One agent's base prompt in this repository, in the tokens of `model`. */
export interface BaseComparison {
  agent: string;
  profile: string | null;
  /** Where most of its sessions began. */
  folder: string;
  model: string;
  /** The median of the first requests of this many sessions. */
  measured: number;
  sessions: number;
  /** From today's files. */
  predicted: number | null;
  notCounted: string[];
}

export interface UsedItem {
  name: string;
  calls: number;
}

export interface UnusedItem {
  name: string;
  /** In o200k, for the agent in which it is largest. Null for a server with no saved tool list. */
  tokens: number | null;
  dollars: Dollars;
  path: string;
  /** The plugin that brings it. */
  plugin?: string;
  agents: string[];
  /** It lies outside the repository, and other projects did use it. */
  isUsedElsewhere: boolean;
}

export interface SearchedAgent {
  agent: string;
  name: string;
  /** Where its logs were looked for. Empty for files that the user named. */
  folders: string[];
  files: number;
  /** On any day. */
  requests: number;
  /** What its logs never show. */
  omits: string[];
}

export interface UsageResult {
  schemaVersion: 1;
  root: string;
  home: string;
  /** Local days: those asked for, and the first and last with a request. */
  period: { since: string | null; until: string | null; first: string | null; last: string | null };
  totals: UsageTotals;
  /** The part of all prompts that was read from the cache. */
  hitShare: number;
  by: Grouping;
  /** The breakdown that `by` names. Days are in order; the others have the dearest first. */
  groups: UsageGroup[];
  breakdowns: Record<Grouping | "agent", UsageGroup[]>;
  /** The models that no figure in dollars includes, and those at the config's prices. */
  unpricedModels: string[];
  ownPriceModels: string[];
  basePrompt: BaseShare & { here: BaseComparison[] };
  breaks: CacheBreak[];
  /** Models with many requests and no cached token in the logs. They had no cache to break. */
  uncachedModels: string[];
  /** The requests from the root or a folder inside it. With none, `used` and `unused` are empty. */
  requestsHere: number;
  used: Record<"skills" | "mcpServers" | "mcpTools" | "subagents", UsedItem[]>;
  unused: Record<"skills" | "mcpServers" | "subagents", UnusedItem[]>;
  searched: SearchedAgent[];
  /** Requests with no time, which a period leaves out. */
  undatedRequests: number;
  /** `rows` is null where the whole file was skipped. */
  skipped: { agent: string; path: string; reason: string; rows: number | null }[];
}
