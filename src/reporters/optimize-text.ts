import { groupBy, unique } from "../base/collections.ts";
import { count, dollars, list, number } from "../base/words.ts";
import type { Optimized } from "../findings/optimize-result.ts";
import type { MoveDetail, PromptSummary } from "../findings/result.ts";
import { colorsOf, printable, type Terminal, table, wrap } from "./terminal.ts";
import { joinParagraphs } from "./text.ts";
import { formatFindings } from "./text-findings.ts";
import { titleOf } from "./text-summary.ts";

export const MOVED_TEXT_CAVEAT =
  "Moved text arrives only when the model follows the link that stays behind. To hold a section in place, put <!-- agent-budget-keep --> under its heading.";

function formatFile(path: string, moves: readonly MoveDetail[], terminal: Terminal): string[] {
  const { bold, dim } = colorsOf(terminal);
  const folders = unique(moves.map(({ to }) => to.replace(/[^/]+(?:\/SKILL\.md)?$/, "")));
  const rows = moves.map(({ line, endLine, tokens, heading, reason }) => [
    `${line}-${endLine}`,
    number(tokens),
    `${printable(heading)} ${dim(`(${reason})`)}`,
  ]);
  return [
    ...wrap(`${bold(printable(path))} to ${printable(list(folders))}`, terminal.columns, "    ", ""),
    ...table([["Lines", "Tokens", "Section, and why it was chosen"].map(dim), ...rows], {
      columns: terminal.columns,
      indent: "  ",
      right: [1],
    }),
  ];
}

type Row = [label: string, before: string, after: string];

/** The figures before and after, each row with its label. */
export function standingRows({ before, after }: Pick<Optimized, "before" | "after">): Row[] {
  const earlier = groupBy(before.prompts, titleOf);
  const largest = (prompts: readonly PromptSummary[]): number => Math.max(...prompts.map(({ tokens }) => tokens.total));
  const dearest = (prompts: readonly PromptSummary[]): number =>
    Math.max(...prompts.map((each) => each.dollars.total ?? 0));
  const sizes = [...groupBy(after.prompts, titleOf)].flatMap(([title, now]) => {
    const then = earlier.get(title) ?? now;
    if (now.every(({ tokens }, index) => tokens.total === then[index]?.tokens.total)) return [];
    const name = `${now[0].agentName}${now[0].profile ? ` (${now[0].profile})` : ""}`;
    const rows = (label: string, most: string, figureOf: typeof largest, show: (value: number) => string): Row[] => {
      const atRoot: Row = [label, show(figureOf([then[0]])), show(figureOf([now[0]]))];
      const anywhere: Row = [`  in its ${most} start folder`, show(figureOf(then)), show(figureOf(now))];
      return anywhere[1] === atRoot[1] && anywhere[2] === atRoot[2] ? [atRoot] : [atRoot, anywhere];
    };
    return [
      ...rows(`Tokens a request, ${name}`, "largest", largest, number),
      ...(dearest(then) ? rows(`A month, ${name}`, "dearest", dearest, dollars) : []),
    ];
  });
  const folders = `Start folders that lose text, of ${number(before.startFolders.all)}`;
  return [
    ["Lines lost", number(before.lostLines), number(after.lostLines)],
    [folders, number(before.startFolders.losing), number(after.startFolders.losing)],
    ...sizes,
  ];
}

function lastLine({ moves, left, written, trimmed }: Optimized): string {
  const rest = left.length ? `${count(left.length, "finding")} ${left.length > 1 ? "are" : "is"} left.` : "";
  if (moves.length === 0 && trimmed)
    return `${printable(list(trimmed, 3))}: no section of reference or explanation can move. ${rest}`.trim();
  if (moves.length === 0)
    return left.length
      ? `Nothing can move. ${rest}`
      : "Nothing to move: no text is lost to a limit, and no budget is broken.";
  const what = `${count(moves.length, "section")} out of ${count(unique(moves.map(({ path }) => path)).length, "file")}`;
  const done = written
    ? `Moved ${what}.`
    : `This plan moves ${what}. Add --diff to see the change, or --write to make it.`;
  return `${done} ${rest}`.trim();
}

export function formatOptimizeText(result: Optimized, terminal: Terminal): string {
  const { bold, dim } = colorsOf(terminal);
  const { columns } = terminal;
  const { moves, relinked, left, added, notes } = result;
  const figures = standingRows(result).map(([label, then, now]) => [printable(label), then, now, ""]);
  const sentences = [
    ...(relinked.length ? [`Links to the moved text are updated in ${list(relinked, 3)}.`] : []),
    MOVED_TEXT_CAVEAT,
  ];
  const plan = [
    ...[...groupBy(moves, ({ path }) => path)].map(([path, own]) => formatFile(path, own, terminal)),
    table([["", dim("Before"), dim("After"), ""], ...figures], { columns, indent: "", right: [1, 2] }),
    sentences.flatMap((sentence) => wrap(printable(sentence), columns)),
  ];
  const titled = (title: string, findings: Optimized["left"]): string[][] =>
    findings.length ? [[bold(title)], ...formatFindings(findings, terminal)] : [];
  return joinParagraphs([
    ...(moves.length ? plan : []),
    ...notes.map((note) => wrap(printable(note), columns)),
    ...titled(result.trimmed ? "These are left:" : "Moving sections cannot end these:", left),
    ...titled("These are new after the moves:", added),
    wrap(bold(lastLine(result)), columns),
  ]);
}
