import type { Prompt } from "../prompt/prompt.ts";
import type { Remedy } from "../prompt/remedy.ts";

export const SEVERITIES = ["error", "warning", "info"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** The rules that report text lost from a file. */
export const LOSS_RULES: readonly string[] = ["truncated-file", "skipped-file"];

/** A finding as programs see it. Paths are as the user sees them: relative to the root, or under `~`. */
export interface Finding {
  rule: string;
  severity: Severity;
  path: string;
  line: number;
  column: number;
  endLine: number;
  /** Ids. Empty for a finding that concerns no one agent. */
  agents: string[];
  /** The start folders in which it happens. */
  startFolders: string[];
  /** A headline, then any further sentences, each on a line of its own. */
  message: string;
  help: string;
  /** The file to change, where that is another file. */
  cause?: string;
}

/** How a finding reads as one of several with the same cause. */
export interface BlockText {
  /** About the cause. "so 12 files …" follows it: "In Codex it takes 30,709 of the 32,768 bytes that …". */
  headline: string;
  /** Set for text lost to a shared budget: this finding's loss in a few words, and by how much the budget falls short. */
  loss?: { row: string; shortfall: number };
}

/** A finding with what our own reporters and comparisons need. */
export interface DetailedFinding extends Finding {
  /** Tells findings of one rule in one file apart, and stays the same when lines move. */
  subject: string;
  /** How bad it is, in the rule's own unit. More is worse. */
  amount: number;
  /** The way out of the worst report. Its paths are absolute, and its text is not redacted. */
  remedy: Remedy;
  /** It is about a whole prompt or listing, and its place is only the largest part. */
  isAboutPrompt?: boolean;
  block?: BlockText;
  /** The prompts in which it happens. */
  prompts: () => Prompt[];
  /** Its help was checked by running the model again, and speaks for its whole block. */
  isTried?: boolean;
}
