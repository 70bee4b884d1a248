import { groupBy } from "../../base/collections.ts";
import type { LineRange } from "../../files/text-file.ts";
import type { PageFinding } from "../../findings/page-data.ts";
import type { SourceDetail } from "../../findings/result.ts";
import { hasLine } from "../../prompt/lines.ts";
import { texts } from "./data.ts";
import { type Child, element, legend, note } from "./dom.ts";
import { card } from "./findings.ts";

const MARKS = { lost: "✕", stripped: "–", "": "" };

interface Marks {
  /** The file's sources in one prompt. */
  sources: readonly SourceDetail[];
  findings: readonly PageFinding[];
  /** Lines that those findings call lost. */
  lost: readonly LineRange[];
  /** The line that the address names. */
  line: number;
}

/** The lines of a file that the page holds, marked with what becomes of them. A finding stands above its line. */
export function listingOf(path: string, { sources, findings, lost, line: wanted }: Marks): Child[] {
  const lines = texts.get(path) ?? [];
  const allLost = [...lost, ...sources.flatMap(({ lostLines }) => lostLines ?? [])];
  const sent = sources.flatMap(({ sentLines }) => sentLines ?? []);
  const hasArrived = sources.some(({ sections, arrivesWhen }) => sections && !arrivesWhen);
  const fateOf = (text: string, line: number): keyof typeof MARKS =>
    hasLine(allLost, line) ? "lost" : hasArrived && text.trim() && !hasLine(sent, line) ? "stripped" : "";
  const byLine = groupBy(findings, ({ line }) => line);
  const length = Math.max(lines.length, ...byLine.keys());
  const rows = Array.from({ length }, (_, index): Child => {
    const [text = null, line] = [lines[index], index + 1];
    const cards = (byLine.get(line) ?? []).map((finding) => card(finding, `line ${line}`));
    if (text === null && cards.length === 0) return undefined;
    const fate = text === null ? "" : fateOf(text, line);
    const gutter = element("span", "gutter", `${MARKS[fate]} ${line}`.trim());
    const shown =
      text === null ? element("i", "faint", "This line is left out of the page.") : element("span", {}, text);
    const row = element("li", {}, cards, element("div", `line ${fate}`, gutter, shown));
    return line === wanted ? Object.assign(row, { id: "line", tabIndex: -1 }) : row;
  });
  const list = element("ol", "lines", rows);
  return [
    legend({ lost: "✕ Lost", stripped: "– Dropped or rewritten by design, such as a comment" }, list),
    list,
    lines.includes(null) &&
      note("Of this file the page holds only the lines at its findings, and none that may be secret."),
  ];
}
