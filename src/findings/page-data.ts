import type { LineRange } from "../files/text-file.ts";
import type { Finding } from "./finding.ts";
import type { Optimized } from "./optimize-result.ts";
import type { BudgetDetail, Linted, MoveDetail, PromptDetail, SourceDetail } from "./result.ts";

// What the HTML report holds. It is not a promised format.

/** Sources, budgets and files passed over are indexes, since start folders share most of them. */
interface PagePrompt extends Omit<PromptDetail, "sources" | "budgets" | "passedOver"> {
  sources: number[];
  budgets: number[];
  passedOver: number[];
}

/** A file's lines with secrets hidden. Null stands for a line that the page leaves out. */
export type PageLines = (string | null)[];

interface PageRequests {
  /** The repository's folder name. The page is passed around, so it holds no absolute path. */
  name: string;
  /** The start folder that the user named. */
  cwd: string;
  prompts: PagePrompt[];
  sources: SourceDetail[];
  budgets: BudgetDetail[];
  passedOver: PromptDetail["passedOver"];
  files: [path: string, lines: PageLines][];
}

/** The command's result, before a reporter has put it in words. */
export interface PageFacts extends PageRequests {
  lint: Linted;
  plan: Optimized;
}

/** What is said of one finding, or of several with one cause. */
export interface PageWords extends Pick<Finding, "severity" | "rule" | "path" | "headline" | "details"> {
  ways: string[];
  /** Whether the plan of moves is one of the ways out. */
  isInPlan: boolean;
}

export interface PageFinding extends PageWords, Pick<Finding, "line" | "prompts"> {
  lostLines: readonly LineRange[];
  /** Its loss to a shared budget, in a few words. */
  share?: string;
}

/** One finding, or several under their cause, the worst first. */
export interface PageBlock {
  cause?: PageWords;
  findings: [PageFinding, ...PageFinding[]];
}

export interface PagePlan {
  moves: MoveDetail[];
  rows: [label: string, before: string, after: string][];
  notes: string[];
  /** What moving cannot end, and what it brings. Their lines are those after the moves. */
  left: PageWords[];
  added: PageWords[];
}

export interface PluginTable {
  header: string[];
  rows: string[][];
  /** Whole sentences on how to read it. */
  legend: string;
}

export interface PageOverview {
  plugins: PluginTable;
  tally: string;
  lossVerdict?: string;
  /** Sentences on what was skipped or hidden. */
  leftOut: string[];
  assumed: string[];
  notCounted: string[];
  blocks: PageBlock[];
  plan: PagePlan;
}

export type PageData = PageRequests & PageOverview;
