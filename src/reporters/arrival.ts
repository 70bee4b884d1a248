import { count, list, number } from "../base/words.ts";
import type { LineRange } from "../files/text-file.ts";
import type { PromptDetail, SourceDetail } from "../findings/result.ts";

export function describeLines(ranges: readonly LineRange[]): string {
  const runs = ranges.map(([first, last]) => (first === last ? String(first) : `${first}-${last}`));
  return `${ranges.length === 1 && !runs[0]?.includes("-") ? "line" : "lines"} ${list(runs, 3)}`;
}

function describeServer({ measured, toolsNamed = 0, toolsDescribed = 0, status }: SourceDetail): string {
  if (!measured) return "not measured";
  if (toolsNamed === 0) return "no tools up front";
  if (toolsDescribed === 0) return count(toolsNamed, "tool name");
  return count(toolsNamed, "tool") + (status === "full" ? "" : ", some cut");
}

function describeEntry({ status, listed, descriptionChars, tokensWhenUsed = 0 }: SourceDetail): string {
  if (!listed) return "not listed";
  const [whole, cut] = descriptionChars === 0 ? ["name", "name alone"] : ["entry", `cut at ${descriptionChars}`];
  return `${status === "full" ? whole : cut}; ${number(tokensWhenUsed)} when used`;
}

export function describeArrival(source: SourceDetail): string {
  const { path, kind, status, sentLines = [], lostLines, listed, arrivesWhen } = source;
  if (path === undefined) return "built in";
  if (kind === "mcp") return describeServer(source);
  if (arrivesWhen) return `when ${arrivesWhen}`;
  if (listed !== undefined) return describeEntry(source);
  if (status === "skipped") return "never sent";
  if (kind === "other" && source.tokens === 0) return "not counted";
  if (lostLines) return `${describeLines(lostLines)} lost`;
  return sentLines.length > 1 ? describeLines(sentLines) : "whole";
}

export const losesText = ({ sources }: PromptDetail): boolean =>
  sources.some(({ status, load }) => status !== "full" && load === "start");
