import { count, list, number, percent, quote } from "../../src/base/words.ts";
import type { LineRange, TextFile } from "../../src/files/text-file.ts";
import type { Observation, RuleContext } from "../../src/findings/rule.ts";
import { type Section, sectionsOf } from "../../src/parse/markdown-sections.ts";
import { redact } from "../../src/parse/secrets.ts";
import { type Budget, type Claim, causeOf, limitPhrase } from "../../src/prompt/budget.ts";
import { hasLine } from "../../src/prompt/lines.ts";
import type { Loss, Prompt, Source } from "../../src/prompt/prompt.ts";
import nearLimit from "../truncation/near-limit.ts";
import { excessOf, shrinkOrRaise } from "./budgets.ts";
import { sourcesWhere, whenStarted } from "./prompts.ts";

type LosingSource = Source & { file: TextFile; loss: Loss };

const MOST_HEADINGS = 4;

function losesLines(source: Source): source is LosingSource {
  return source.file !== undefined && Boolean(source.loss?.lines.length);
}

/** Sentences on the sections that lose their heading, the highest levels first, and on those that lose only lines. */
export function lostHeadings(file: TextFile, lines: readonly LineRange[]): string[] {
  const hit = sectionsOf(file).filter(
    ({ title, first, last }) => title !== "" && lines.some(([from, to]) => from <= last && first <= to),
  );
  const lost = hit.filter(({ first }) => hasLine(lines, first)).sort((a, b) => a.level - b.level);
  const named = [...lost.slice(0, MOST_HEADINGS).sort((a, b) => a.first - b.first), ...lost.slice(MOST_HEADINGS)];
  const broken = hit.filter(({ first }) => !hasLine(lines, first));
  const titles = (sections: readonly Section[]): string =>
    list(
      // The rest are only counted.
      sections.map(({ title }, index) => (index <= MOST_HEADINGS ? quote(redact(title)) : "")),
      MOST_HEADINGS,
    );
  const parts = [named.length && titles(named), broken.length && `part of ${titles(broken)}`].filter(Boolean);
  return parts.length ? [`Lost: ${parts.join("; and ")}.`] : [];
}

/** A file that is itself cut is given at its whole size. */
function shareOf(budget: Budget, { wanted, spent }: Claim = { wanted: 0, spent: 0 }): string {
  return `${wanted > spent ? "needs" : "takes"} ${number(wanted)} of ${limitPhrase(budget)}`;
}

function spending(context: RuleContext, { budget, amount }: Loss, path: string, prompt: Prompt): string {
  const excess = budget.wanted - budget.limit;
  const over = count(excess, budget.unit);
  if (budget.claims.length === 1)
    return `The file is ${excess === amount ? "" : `${over} `}over ${limitPhrase(budget)}.`;
  const cause = causeOf(budget, path);
  const claim = cause ?? budget.claims.find((each) => each.path === path);
  const taken = `${cause ? context.show(cause.path) : "This file"} ${shareOf(budget, claim)}`;
  return `${taken}, and together they are ${over} over${whenStarted(context, prompt)}.`;
}

/** Names the start folder in which a file is skipped, if the same agent sends it when started in another. */
function whereSkipped(context: RuleContext, { path }: TextFile, { agent, profile, cwd }: Prompt): string | undefined {
  const arrivesElsewhere = context.prompts.some(
    (other) =>
      other.agent === agent &&
      other.profile === profile &&
      other.cwd !== cwd &&
      other.sources.some((source) => source.path === path && source.status !== "skipped"),
  );
  if (!arrivesElsewhere) return undefined;
  return cwd === context.root ? "the root" : context.show(cwd);
}

function headline({ status, loss }: LosingSource, [first, last]: LineRange, agents: string, folder?: string): string {
  if (folder) return `This file does not reach ${agents} when started in ${folder}`;
  if (status === "skipped") return `This file never reaches ${agents}`;
  if (first === last) return `Line ${first} does not reach ${agents} whole`;
  return `${loss.lines.length > 1 ? "Parts of lines" : "Lines"} ${first}-${last} never reach ${agents}`;
}

/** A file asks a shared budget only for what its own cap lets through, so that cap has its true size. */
function sizesOf(
  { file, loss: { budget, amount } }: LosingSource,
  { budgets }: Prompt,
): { wanted: number; amount: number } {
  const claimIn = ({ claims }: Budget): Claim | undefined => claims.find(({ path }) => path === file.path);
  const claimed = claimIn(budget)?.wanted ?? amount;
  const cap = budgets.find(
    (other) => other !== budget && other.covers === "file" && other.unit === budget.unit && claimIn(other),
  );
  const wanted = cap && cap.wanted > cap.limit ? Math.max(claimed, cap.wanted) : claimed;
  return { wanted, amount: Math.min(wanted, amount + wanted - claimed) };
}

function reportLoss(context: RuleContext, source: LosingSource, prompts: readonly [Prompt, ...Prompt[]]): Observation {
  const { file, loss, status } = source;
  const { budget, lines } = loss;
  const range: LineRange = [lines[0]?.[0] ?? 1, lines.at(-1)?.[1] ?? 1];
  const { wanted, amount } = sizesOf(source, prompts[0]);
  const cause = causeOf(budget, file.path);
  const size =
    status === "skipped"
      ? `All ${count(wanted, budget.unit)} are lost`
      : `${number(amount)} of ${count(wanted, budget.unit)} (${percent(amount, wanted)}) are lost`;
  const sharers = budget.claims.flatMap(({ path }) => (path === undefined ? [] : context.show(path)));
  const from = sharers.length > 1 ? list(sharers, 3) : "this file";
  return {
    at: { path: file.path, line: range[0], column: 1 },
    endLine: range[1],
    in: prompts,
    harm: { value: amount, unit: budget.unit },
    loss: { lines, budget: budget.covers },
    excess: excessOf(budget, prompts[0], context.optionsOf(nearLimit, file.path)?.percent),
    message: (agents) => [
      headline(source, range, agents, status === "skipped" ? whereSkipped(context, file, prompts[0]) : undefined),
      `${size}. ${spending(context, loss, file.path, prompts[0])}`,
      ...lostHeadings(file, lines),
      budget.unconfirmed ?? "",
    ],
    maxSeverity: budget.unconfirmed ? "warning" : undefined,
    remedies: shrinkOrRaise(context, budget, `Move ${count(budget.wanted - budget.limit, budget.unit)} out of ${from}`),
    cause: cause && {
      path: cause.path,
      key: shareOf(budget, cause),
      headline: (agents) => `In ${agents} it ${shareOf(budget, cause)}`,
      share: {
        lost:
          status === "skipped"
            ? `all ${count(wanted, budget.unit)}`
            : `${count(amount, budget.unit)} (${percent(amount, wanted)})`,
        shortfall: budget.wanted - budget.limit,
      },
    },
  };
}

/** The files that a limit cuts, or leaves out. */
export function* reportLosses(context: RuleContext, status: "truncated" | "skipped"): Iterable<Observation> {
  for (const [source, prompts] of sourcesWhere(context.prompts, (each) => each.status === status)) {
    if (losesLines(source)) yield reportLoss(context, source, prompts);
  }
}
