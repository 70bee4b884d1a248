import type { LineRange, TextFile } from "../files/text-file.ts";
import { sectionsOf } from "../parse/markdown-sections.ts";
import { redact } from "../parse/secrets.ts";
import { countTokens } from "../tokens/count.ts";
import { eachLine } from "./lines.ts";

/** A heading and the lines up to the next. Text before the first heading has level 0 and no title. */
export interface SectionFate {
  title: string;
  level: number;
  first: number;
  last: number;
  status: "kept" | "cut" | "lost";
  /** Of all its text, and of the lines that arrive. */
  tokens: number;
  sentTokens: number;
}

/** What becomes of each section of a file when these lines arrive. */
export function sectionFates(file: TextFile, sentLines: readonly LineRange[]): SectionFate[] {
  const sent = new Set(eachLine(sentLines));
  const sections = /\.(?:md|mdc|markdown|txt)$|rules$/i.test(file.path) ? sectionsOf(file) : [];
  const opening = { title: "", level: 0, first: 1, last: (sections[0]?.first ?? file.lineCount + 1) - 1 };
  return [opening, ...sections].flatMap(({ title, level, first, last }) => {
    const lines = [...eachLine([[first, last]])];
    const written = lines.filter((line) => file.line(line).trim() !== "");
    if (written.length === 0) return [];
    const arrived = written.filter((line) => sent.has(line)).length;
    const tokensOf = (some: readonly number[]): number =>
      countTokens(some.map((line) => `${file.line(line).replace(/^\uFEFF/, "")}\n`).join(""));
    const status = arrived === written.length ? "kept" : arrived ? "cut" : "lost";
    const tokens = tokensOf(lines);
    const sentTokens =
      status === "kept" ? tokens : status === "lost" ? 0 : tokensOf(lines.filter((line) => sent.has(line)));
    return { title: redact(title), level, first, last, status, tokens, sentTokens };
  });
}
