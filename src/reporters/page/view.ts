import type { PageData, PagePrompt } from "../../findings/page-data.ts";
import type { BudgetDetail, PromptDetail, SourceDetail } from "../../findings/result.ts";

/** Opens a file of the page and moves to a line. */
export type OpenFile = (path: string, line: number) => void;

export function expand({ sources, budgets }: PageData, prompt: PagePrompt): PromptDetail {
  return {
    ...prompt,
    sources: prompt.sources.map((index) => sources[index] as SourceDetail),
    budgets: prompt.budgets.map((index) => budgets[index] as BudgetDetail),
    passedOver: [],
  };
}

export const labelOf = ({ path, name, kind }: SourceDetail): string =>
  kind === "mcp" ? `MCP server ${name}` : (path ?? name ?? "");

/** The class that colours a source. The legend names each one too. */
export function toneOf({ path, kind, listed }: SourceDetail): "builtin" | "file" | "listing" {
  if (path === undefined) return "builtin";
  return listed !== undefined || kind === "mcp" ? "listing" : "file";
}
