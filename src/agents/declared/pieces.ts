// A file on its way into a request, as runs of text that remember where they came from.

import { sum, unique } from "../../base/collections.ts";
import type { Place, Span, TextFile } from "../../files/text-file.ts";
import type { Budget } from "../../prompt/budget.ts";
import { linesOutside, wholeLines } from "../../prompt/lines.ts";
import type { Source, Trigger } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { fileSource } from "../shared/sources.ts";
import { arrival } from "../shared/triggers.ts";

/** A run with no file stands for the agent's own text, of which we hold only the size. */
export interface Run {
  text: string;
  file?: TextFile;
  start: number;
  importedAt?: Place;
}

export interface Piece {
  file: TextFile;
  /** Before any cap, and now. */
  whole: readonly Run[];
  runs: readonly Run[];
  /** The budget that last took text from each file. */
  cuts: ReadonlyMap<TextFile, { budget: Budget; amount: number }>;
  wrapperTokens: number;
  trigger?: Trigger;
}

export function filler(size = 0): Run[] {
  return size > 0 ? [{ text: " ".repeat(size), start: 0 }] : [];
}

export function textOf(runs: readonly Run[], file?: TextFile): string {
  return runs.map((run) => (!file || run.file === file ? run.text : "")).join("");
}

export function lengthOf(runs: readonly Run[]): number {
  return sum(runs, ({ text }) => text.length);
}

export function filesOf({ file, whole }: Piece): TextFile[] {
  return unique([file, ...whole.flatMap((run) => run.file ?? [])]);
}

/** As `slice` on their joined text, except that an offset below zero means the start. */
export function sliceRuns(runs: readonly Run[], from: number, to = Number.POSITIVE_INFINITY): Run[] {
  let offset = 0;
  return runs.flatMap((run) => {
    const [start, end] = [Math.max(0, from - offset), Math.max(0, to - offset)];
    offset += run.text.length;
    const text = run.text.slice(start, end);
    return text === "" ? [] : { ...run, text, start: run.start + start };
  });
}

/** Runs that only a dropped carriage return parts are one span. */
function spansOf(runs: readonly Run[], file: TextFile): Span[] {
  const spans: [number, number][] = [];
  for (const { text, start } of runs.filter((run) => run.file === file)) {
    const last = spans.at(-1);
    if (last && start - last[1] === Number(file.text[last[1]] === "\r")) last[1] = start + text.length;
    else spans.push([start, start + text.length]);
  }
  return spans;
}

/** One source for the file, and one for each that was put into it. */
export function sourcesOf(context: AgentContext, piece: Piece): Source[] {
  return filesOf(piece).map((file) => {
    const kept = spansOf(piece.runs, file);
    const cut = piece.cuts.get(file);
    // Lines that would not arrive anyway, such as frontmatter, are no loss.
    const neverSent = cut ? linesOutside(file, wholeLines(file, spansOf(piece.whole, file))) : [];
    const importedAt = piece.whole.find((run) => run.file === file)?.importedAt;
    return fileSource(file, {
      kept,
      text: textOf(piece.runs, file),
      wrapperTokens: file === piece.file ? piece.wrapperTokens : 0,
      cut: cut && { ...cut, lines: linesOutside(file, [...wholeLines(file, kept), ...neverSent]) },
      ...(importedAt && { importedBy: [importedAt] }),
      ...arrival(context, piece.trigger),
    });
  });
}
