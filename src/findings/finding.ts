import type { LineRange } from "../files/text-file.ts";
import type { Budget, Unit } from "../prompt/budget.ts";
import type { Remedy } from "../prompt/remedy.ts";

export const SEVERITIES = ["error", "warning", "info"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Negative where the first is the more severe. */
export function compareSeverity(a: Severity, b: Severity): number {
  return SEVERITIES.indexOf(a) - SEVERITIES.indexOf(b);
}

/** One agent's request in one start folder. */
export interface PromptId {
  agent: string;
  profile: string | null;
  cwd: string;
  /** Set for the prompt of a user of this plugin. `cwd` is then the plugin's folder. */
  plugin?: string;
}

/** How bad a finding is. More is worse: for ranking, for `--base` and for the baseline. */
export interface Harm {
  value: number;
  unit: Unit | "dollar" | "beat" | "pixel" | "level" | "thousandth";
}

/** Lines that do not arrive. */
export interface TextLoss {
  lines: readonly LineRange[];
  /** The kind of limit that took them, if one did. */
  budget?: Budget["covers"];
}

/** How much text some files must shed between them to end a finding. */
export interface Excess {
  /** The same for one limit in one start folder, whatever its files hold. */
  key: string;
  /** Absolute. A file that counts twice is here twice. */
  paths: readonly string[];
  unit: Unit;
  /** What it takes to fit the limit, and to fit it with room to spare. */
  least: number;
  withRoom: number;
}

/** Another file that brings a finding about. Findings with one cause and key are shown as one block. */
export interface Cause {
  path: string;
  key: string;
  /** About that file. "so 12 files …" follows it: "In Codex it takes 30,709 of the 32,768 bytes that …". */
  headline: string;
  /** For text lost to a shared budget: this finding's loss in a few words, and by how much the budget falls short. */
  share?: { lost: string; shortfall: number };
}

export type FindingId = Pick<Finding, "rule" | "severity" | "path" | "line">;

/** What a fresh lint shows once exactly a remedy's edits are made. */
export interface Effect {
  ended: FindingId[];
  added: FindingId[];
  /** The base prompts whose size changes, and by how many tokens. */
  tokens: (PromptId & { change: number })[];
  /** By how much the bill of a month changes, counted as `cost` counts a saving. */
  dollars: number;
  /** How many start folders lose text to a limit before the edits, and how many of those lose none after. */
  startFolders: { losing: number; saved: number };
}

export interface FindingRemedy extends Remedy {
  /** Set where other agents need this step as well: their names. Any other remedy is an alternative. */
  alsoFor?: string;
  /** A file that it edits and git ignores, so that it helps one clone alone. */
  ignoredFile?: string;
  /** Why its edits cannot be made, as a clause. */
  refusal?: string;
  /** Set only by a trial. */
  effect?: Effect;
  /** In place of an effect, where only the agents' models were run on its edits. */
  tokens?: Effect["tokens"];
}

/** Plain data, which a reporter puts in words. Paths are as the user sees them. Those of edits are absolute until a command gives its result. */
export interface Finding {
  rule: string;
  severity: Severity;
  path: string;
  line: number;
  column: number;
  endLine: number;
  /** One past the last. */
  endColumn: number;
  /** Tells findings of one rule in one file apart, and stays the same when lines move. */
  subject: string;
  /** Ids. Empty for a finding that concerns no one agent. */
  agents: string[];
  /** Those in which it happens. Empty where no start folder matters. */
  prompts: (PromptId & { version: string })[];
  headline: string;
  details: string[];
  harm?: Harm;
  /** What it costs a month, where that is known. */
  dollars?: number;
  /** What the tokens at fault cost a month, at today's prices and workload. */
  wasted?: number;
  /** A change that `cost` can price. A command's result leaves it out. */
  whatIf?: Remedy;
  /** Set on each finding that says that some of the user's text does not arrive. */
  loss?: TextLoss;
  cause?: Cause;
  /** One for each start folder that has its own. A command's result leaves them out. */
  excesses?: Excess[];
  /** It is about a whole prompt or listing, and its place is only the largest part. */
  isAboutPrompt?: boolean;
  /** The summary of the prompts says the same. */
  isInSummary?: boolean;
  /** Best first. */
  remedies: FindingRemedy[];
}

export function isSameFinding(a: FindingId, b: FindingId): boolean {
  return a.rule === b.rule && a.path === b.path && a.line === b.line;
}

/** Whether a limit takes lines from the finding's file. */
export function isCut({ loss }: Finding): boolean {
  return loss?.budget === "file" || loss?.budget === "files";
}
