import type { BudgetDetail, PromptDetail, SourceDetail } from "./result.ts";

/** Sources and budgets are indexes, since start folders share most of them. */
export interface PagePrompt extends Omit<PromptDetail, "sources" | "budgets" | "passedOver"> {
  sources: number[];
  budgets: number[];
}

/** What the HTML report holds. It is not a promised format. */
export interface PageData {
  /** The repository's folder name. The page is passed around, so it holds no absolute path. */
  name: string;
  /** The start folder that is shown first. */
  cwd: string;
  prompts: PagePrompt[];
  sources: SourceDetail[];
  budgets: BudgetDetail[];
  /** Each file's lines, with secrets hidden. */
  files: [path: string, lines: string[]][];
}
