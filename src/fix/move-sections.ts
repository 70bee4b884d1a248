import { groupBy, sum, unique } from "../base/collections.ts";
import type { ModelOptions } from "../engine/model.ts";
import type { Project } from "../engine/project.ts";
import type { TextFile } from "../files/text-file.ts";
import { sectionsOf } from "../parse/markdown-sections.ts";
import type { Budget, Unit } from "../prompt/budget.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { countTokens } from "../tokens/count.ts";
import { type Cut, cuttingBudgets } from "./cut.ts";
import { type Edits, remodel, withEdits } from "./what-if.ts";

/** Stands in for the line that tells the agent where a section went. */
const POINTER = `${"Read the file that this section was moved to when the task calls for it.".padEnd(119, ".")}\n`;
/** More moves than this are a rewrite, and the byte count says enough. */
const MOST_MOVES = 12;
/** A file that starves others still has a job: at least this share of it stays. */
const SHARE_TO_KEEP = 0.2;
const MOST_TRIES = 3;

/** A section with its subsections. */
export interface Part {
  file: TextFile;
  title: string;
  first: number;
  last: number;
  text: string;
}

export interface Move {
  parts: Part[];
  /** Their size, as the limit counts it. */
  freed: [amount: number, unit: Unit];
  /** The prompts that lose nothing afterwards. */
  saved: Prompt[];
}

const SIZE_IN: Record<Unit, (text: string) => number> = {
  byte: (text) => Buffer.byteLength(text),
  character: (text) => text.length,
  token: countTokens,
  line: (text) => text.split("\n").length - 1,
  skill: () => 0,
};

/** The sections at the highest level that has several, so not a title that spans the file. */
function partsOf(file: TextFile): Part[] {
  const sections = sectionsOf(file);
  const level = [1, 2, 3, 4, 5, 6].find(
    (most) => sections.filter((section) => section.level <= most).length > (most === 1 ? 2 : 1),
  );
  const starts = sections.filter((section) => section.level <= (level ?? 0));
  const parts = starts.map(({ title, first }, index) => {
    const last = (starts[index + 1]?.first ?? file.lineCount + 1) - 1;
    return { file, title, first, last, text: file.text.slice(file.offsetOf(first), file.offsetOf(last + 1)) };
  });
  return parts.filter(({ text }, index) => text.length > POINTER.length && (index > 0 || starts[0]?.level === level));
}

/** By arithmetic alone: whether the budget would then be at most `share` spent. */
function fits({ claims, wanted, limit, unit }: Budget, parts: readonly Part[], share: number): boolean {
  const freed = parts.filter(({ file }) => claims.some(({ path }) => path === file.path));
  return wanted - sum(freed, ({ text }) => SIZE_IN[unit](text) - SIZE_IN[unit](POINTER)) <= share * limit;
}

function editsOf(parts: readonly Part[]): Edits {
  const rewrite = (own: readonly Part[], file: TextFile): string =>
    own
      .toSorted((a, b) => b.first - a.first)
      .reduce(
        (text, { first, last }) => text.slice(0, file.offsetOf(first)) + POINTER + text.slice(file.offsetOf(last + 1)),
        file.text,
      );
  return new Map([...groupBy(parts, ({ file }) => file)].map(([file, own]) => [file.path, rewrite(own, file)]));
}

/** The parts that could move, largest first. With several victims, only their cause is worth changing. */
function candidatesOf({ tree }: Project, cut: Cut, budgets: readonly Budget[]): Part[] {
  const sharers = unique(budgets.flatMap(({ claims }) => claims.flatMap(({ path }) => path ?? [])));
  const files = (cut.cause ? [cut.cause] : sharers).flatMap((path) => tree.read(path) ?? []);
  const parts = files.flatMap(partsOf).sort((a, b) => b.text.length - a.text.length);
  let room = cut.cause ? (1 - SHARE_TO_KEEP) * sum(files, ({ text }) => text.length) : Number.POSITIVE_INFINITY;
  return parts.filter(({ text }) => {
    if (text.length > room) return false;
    room -= text.length;
    return true;
  });
}

/** The fewest sections whose move saves the most start folders, checked by running the model again. */
export function moveSections(project: Project, options: ModelOptions, cut: Cut): Move | undefined {
  const budgetsByPrompt = cut.prompts.map((prompt) => cuttingBudgets(cut, prompt));
  const candidates = candidatesOf(project, cut, unique(budgetsByPrompt.flat()));
  const savedBy = (parts: readonly Part[], share = 1): number =>
    budgetsByPrompt.filter((budgets) => budgets.every((budget) => fits(budget, parts, share))).length;

  const most = savedBy(candidates.slice(0, MOST_MOVES));
  if (most === 0) return undefined;
  let size = 1;
  while (savedBy(candidates.slice(0, size)) < most) size++;
  // The last one need be no larger than it takes, if possible with room to spare.
  const others = candidates.slice(0, size - 1);
  const lastFor = (share: number): Part | undefined =>
    candidates.slice(size - 1).findLast((part) => savedBy([...others, part], share) >= most);
  const parts = [...others, (lastFor(0.89) ?? lastFor(1)) as Part];

  // Markers and caps within caps can make the arithmetic a little too hopeful.
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const after = remodel(withEdits(project, editsOf(parts)), options, cut.prompts);
    const saved = cut.prompts.filter((prompt, index) => cuttingBudgets(cut, after[index] ?? prompt).length === 0);
    const unit = budgetsByPrompt.flat()[0]?.unit ?? "byte";
    if (saved.length > 0) return { parts, freed: [sum(parts, ({ text }) => SIZE_IN[unit](text)), unit], saved };
    const next = candidates.find((part) => !parts.includes(part));
    if (!next) break;
    parts.push(next);
  }
  return undefined;
}
