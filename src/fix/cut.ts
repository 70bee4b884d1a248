import { unique } from "../base/collections.ts";
import type { Budget } from "../prompt/budget.ts";
import type { Prompt } from "../prompt/prompt.ts";

/** Files that lose text for one reason, and the prompts in which they do. Paths are absolute. */
export interface Cut {
  paths: ReadonlySet<string>;
  /** The file that starves the others, where there are several. */
  cause?: string;
  prompts: readonly Prompt[];
}

/** The budgets that take text from the cut's files in one prompt. */
export function cuttingBudgets({ paths }: Cut, { sources }: Prompt): Budget[] {
  return unique(
    sources.flatMap(({ path = "", loss }) =>
      loss && paths.has(path) && loss.budget.covers !== "description" ? loss.budget : [],
    ),
  );
}
