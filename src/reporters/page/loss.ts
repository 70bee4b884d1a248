import { groupBy, oncePer, sum } from "../../base/collections.ts";
import { count, list } from "../../base/words.ts";
import type { PromptDetail, SourceDetail } from "../../findings/result.ts";
import { eachLine } from "../../prompt/lines.ts";

/** Whether a limit takes some of it. A comment that the agent strips is no loss. */
export const isLosing = ({ status, arrivesWhen }: SourceDetail): boolean => status !== "full" && !arrivesWhen;

/** Whether it is a skill, command or subagent, which a request only names and describes. */
export const isEntry = ({ listed }: SourceDetail): boolean => listed !== undefined;

/** Each line counts once, however many of the sources lose it. */
export function lostLineCount(sources: readonly SourceDetail[]): number {
  const byFile = groupBy(new Set(sources.filter(isLosing)), ({ path }) => path).values();
  return sum(byFile, (own) => new Set(eachLine(own.flatMap(({ lostLines }) => lostLines ?? []))).size);
}

interface Loss {
  lines: number;
  /** The sources that lose something other than lines. */
  parts: number;
  /** "120 lines and 3 descriptions"; empty where nothing is lost. */
  words: string;
}

export const lossOf = oncePer(({ sources }: PromptDetail): Loss => {
  const lines = lostLineCount(sources);
  const parts = sources.filter((source) => isLosing(source) && !source.lostLines);
  const entries = parts.filter(isEntry).length;
  const others = parts.length - entries;
  const words = [
    lines && count(lines, "line"),
    entries && count(entries, "description"),
    others && `text of ${count(others, "source")}`,
  ];
  return { lines, parts: parts.length, words: list(words.filter((each) => typeof each === "string")) };
});
