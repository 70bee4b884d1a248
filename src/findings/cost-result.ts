import type { SourceKind } from "../prompt/prompt.ts";
import type { Workload } from "../prompt/workload.ts";
import type { PromptId } from "./finding.ts";
import type { MonthDetail, PromptSummary } from "./result.ts";

// The JSON of `cost`. Fields may be added, never renamed or removed. Dollars are for a month, and null where no price is known.

/** A file, a listing, an MCP server, a plugin, or all that the agent adds by itself. */
export interface BilledSource {
  kind: SourceKind | "plugin";
  /** Absent for a listing and for the agent's own parts. */
  path?: string;
  name?: string;
  /** In each interactive request. */
  tokens: number;
  dollars: number | null;
}

/** A heartbeat or a scheduled job. */
export interface BilledSchedule {
  kind: "heartbeat" | "job";
  name: string;
  model: string | null;
  runs: number;
  /** In each run. */
  tokens: number;
  /** The two differ where a run may or may not find the cache. */
  dollars: number | null;
  mostDollars: number | null;
  /** Set where nothing is spent yet: "once an owner is set". */
  condition?: string;
}

export interface Bill extends PromptId, Pick<PromptSummary, "agentName" | "version" | "assumed" | "notCounted"> {
  model: string | null;
  /** The price, and what the base prompt costs in one request. */
  cost: PromptSummary["cost"];
  tokens: number;
  workload: Workload;
  /** With `--measured`: a phrase on what the workload rests on. Null where the logs show nothing of this agent. */
  measuredFrom?: string | null;
  dollars: MonthDetail;
  /** Set where only some of its models have a price: what those cost. */
  pricedPart?: { total: number; unattended: number };
  /** The dearest first. They add up to the total, or to its priced part. */
  sources: BilledSource[];
  schedules: BilledSchedule[];
  /** The total on the same vendor's next model down, where there is one. */
  onCheaperModel?: { model: string; dollars: number };
  /** Set where the agent costs more when it is started in another folder. */
  dearest?: { cwd: string; dollars: number };
}

export interface Saving {
  /** The rule whose page explains it. */
  rule: string;
  text: string;
  caveat?: string;
  /** Where one of our commands makes the change. */
  command?: string;
  path: string;
  line: number;
  /** The name of the scheduled job that it changes. */
  job?: string;
  /** With this change alone. */
  dollars: number;
  /** False where the larger changes take its place, or leave it nothing to save. */
  isInTotal: boolean;
  /** By how much each bill falls. */
  bills: (PromptId & { dollars: number })[];
}

/** A way to save that is no edit of a file, so that we cannot try it. */
export interface UntriedSaving {
  rule: string;
  /** What costs the money, and how much. */
  problem: string;
  text: string;
}

export interface CostResult {
  schemaVersion: 1;
  root: string;
  /** The config's, over the defaults. With `--measured`, the first measured bill's. */
  workload: Workload;
  workloadOrigin: "default" | "config" | "measured";
  /** The config's `budget.dollars`. */
  budget: number | null;
  bills: Bill[];
  /** The largest first. */
  savings: Saving[];
  untriedSavings: UntriedSaving[];
  /** With the changes that are `isInTotal` made together. */
  savingsTotal: number;
  /** By how much each bill then falls. */
  savingsByBill: Saving["bills"];
}
