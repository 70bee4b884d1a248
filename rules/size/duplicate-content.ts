import { cached, groupBy, oncePer, sum } from "../../src/base/collections.ts";
import { count, list } from "../../src/base/words.ts";
import type { TextFile } from "../../src/files/text-file.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { distinctLines, eachLine, statementsOf } from "../../src/prompt/lines.ts";
import { monthOfTokens } from "../../src/prompt/month.ts";
import type { Prompt, Source } from "../../src/prompt/prompt.ts";
import type { Remedy } from "../../src/prompt/remedy.ts";
import { baseSources } from "../../src/prompt/totals.ts";
import { countTokens } from "../../src/tokens/count.ts";
import { counted } from "../shared/measures.ts";

/** A shorter run, such as a heading or a command, is bound to recur. */
const SHORTEST_RUN = 100;
/** Past this many files, one pass over all their lines is quicker than trying each pair first. */
const MOST_PAIRED = 12;

type SentFile = Source & { file: TextFile };

interface Line {
  source: SentFile;
  number: number;
  text: string;
  next?: Line;
}

interface Run {
  original: Line;
  lines: [Line, ...Line[]];
}

const linesOf = oncePer((source: SentFile): Line[] => {
  const all = [...eachLine(source.sentLines)].map(
    (number): Line => ({ source, number, text: source.file.line(number).trim() }),
  );
  const lines = all.filter(({ text }) => text !== "");
  for (const [index, line] of lines.entries()) line.next = lines[index + 1];
  return lines;
});

const overlapsOf = oncePer((_: TextFile) => new WeakMap<TextFile, boolean>());

/** Whether two files share enough for a run. Most pairs do not, and many prompts hold the same pair. */
function mayOverlap(earlier: TextFile, later: TextFile): boolean {
  return cached(overlapsOf(earlier), later, () => {
    const known = distinctLines(earlier);
    const common = statementsOf(later).filter((line) => known.has(line));
    return sum(common, (line) => Buffer.byteLength(line)) >= SHORTEST_RUN / 2;
  });
}

/** The runs of lines that an earlier source of the prompt already holds. */
function repeatedRuns(prompt: Prompt): Run[] {
  const files = baseSources(prompt).filter(
    (source): source is SentFile => source.sentLines.length > 0 && !source.isExcerpt && source.file !== undefined,
  );
  const isInPair = ({ file }: SentFile, index: number): boolean =>
    files.slice(0, index).some((other) => mayOverlap(other.file, file));
  if (files.length <= MOST_PAIRED && !files.some(isInPair)) return [];
  const runs: Run[] = [];
  const earlier = new Map<string, Line>();
  for (const source of files) {
    let expected: Line | undefined;
    for (const line of linesOf(source)) {
      const original = expected?.text === line.text ? expected : earlier.get(line.text);
      if (original && original === expected) runs.at(-1)?.lines.push(line);
      else if (original) runs.push({ original, lines: [line] });
      expected = original?.next;
    }
    if (source === files.at(-1)) break;
    for (const line of linesOf(source)) if (!earlier.has(line.text)) earlier.set(line.text, line);
  }
  return runs.filter(({ lines }) => sum(lines, ({ text }) => Buffer.byteLength(text)) >= SHORTEST_RUN);
}

/** Whether each agent that gets one file also gets another, so that none would miss their common text. */
function isAlwaysBeside(prompts: readonly Prompt[], path: string, other: string): boolean {
  const isWhole = ({ file, load, status }: Source): boolean =>
    file?.path === other && load === "start" && status === "full";
  return (
    path !== other &&
    prompts.every(({ sources }) => !sources.some(({ file }) => file?.path === path) || sources.some(isWhole))
  );
}

function deletionOf(runs: readonly Run[], path: string, other: string): Remedy {
  const ranges = runs.map(({ lines }) => ({
    file: lines[0].source.file,
    first: lines[0].number,
    last: lines.at(-1)?.number ?? 0,
  }));
  return {
    text: `Delete lines ${list(
      ranges.map(({ first, last }) => (first === last ? `${first}` : `${first}-${last}`)),
      3,
    )} of ${path}, which repeat ${other}.`,
    edits: ranges.map(({ file, first, last }) => ({
      path: file.path,
      span: [file.offsetOf(first), file.offsetOf(last + 1)],
      text: "",
    })),
  };
}

export default defineRule({
  id: "duplicate-content",
  group: "size",
  severity: "warning",
  summary: "The same text is sent twice in one prompt, from two sources",
  options: { tokens: 100 },
  traits: { costsMoney: true },
  measure: counted("sent twice"),
  *check({ prompts, show }, options) {
    for (const prompt of prompts) {
      const pairs = groupBy(
        repeatedRuns(prompt),
        ({ original, lines }) => `${original.source.path}\0${lines[0].source.path}`,
      );
      for (const runs of pairs.values()) {
        const tokens = sum(runs, ({ lines }) => countTokens(lines.map(({ text }) => text).join("\n")));
        if (tokens < options.tokens) continue;
        const [{ original, lines }] = runs;
        const [path, other] = [lines[0].source.file.path, original.source.file.path];
        const from =
          other === path ? "this same file, which is loaded twice" : `${show(other)}, from line ${original.number}`;
        yield {
          at: { path, line: lines[0].number, column: 1 },
          endLine: runs.at(-1)?.lines.at(-1)?.number,
          in: [prompt],
          subject: show(other),
          harm: { value: tokens, unit: "token" },
          wasted: (_, workload) => monthOfTokens(prompt, workload, tokens, lines[0].source.path),
          whatIf: isAlwaysBeside(prompts, path, other) ? deletionOf(runs, show(path), show(other)) : undefined,
          message: (agents) => [
            `${count(tokens, "token")} here reach ${agents} twice in every request`,
            `They repeat ${from}.`,
          ],
          remedies: [{ text: other === path ? "Load it from one place." : "Keep the text in one of the two files." }],
        };
      }
    }
  },
});
