import type { Finding } from "./finding.ts";
import type { FindingDetail, MoveDetail, PromptSummary } from "./result.ts";

// The JSON of `optimize`. Fields may be added, never renamed or removed.

/** What a lint shows of the repository, before or after the moves. */
export interface Standing {
  /** The lines that a limit keeps from some agent, each counted once. */
  lostLines: number;
  startFolders: { all: number; losing: number };
  prompts: PromptSummary[];
}

interface OptimizeResult {
  schemaVersion: 1;
  root: string;
  moves: MoveDetail[];
  /** Other files in which a link to moved text is updated. */
  relinked: string[];
  before: Standing;
  after: Standing;
  /** The losses and broken budgets that moving cannot end. */
  left: FindingDetail[];
  /** The errors and warnings that a lint shows afterwards and did not before. */
  added: FindingDetail[];
  /** Sentences on where the plan departs from what was asked. */
  notes: string[];
  /** The files that `--trim` names. `left` then holds what moves out of them do not end. */
  trimmed?: string[];
  written: boolean;
}

/** The result before a reporter has put its findings in words. */
export interface Optimized extends Omit<OptimizeResult, "left" | "added"> {
  left: Finding[];
  added: Finding[];
}
