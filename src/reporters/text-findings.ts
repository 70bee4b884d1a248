import { type Group, groupBy, maxBy, unique } from "../base/collections.ts";
import { count, number } from "../base/words.ts";
import type { DetailedFinding, Severity } from "../findings/finding.ts";
import { colorsOf, printable, type Terminal, table, wrap } from "./terminal.ts";

const SEVERITY_COLORS = { error: "red", warning: "yellow", info: "cyan" } as const;
const MOST_ROWS = 40;
/** Of one rule. Errors are all shown. */
const MOST_WARNINGS = 20;
const MOST_ADVICE = 2;

/** Findings in the order shown. Losses with one cause make one group, right after that file's own finding. */
export function groupByCause(findings: readonly DetailedFinding[]): Group<DetailedFinding>[] {
  const groups = [
    ...groupBy(findings, (finding) =>
      finding.block ? `${finding.severity} ${finding.cause} ${finding.block.headline}` : finding,
    ).values(),
  ];
  const ownFinding = ([{ cause, block, severity }]: Group<DetailedFinding>): number =>
    block
      ? groups.findIndex(
          ([own]) => own.path === cause && own.rule === "truncated-file" && own.severity === severity && !own.block,
        )
      : -1;
  return groups
    .map((group, index) => ({ group, rank: ownFinding(group) === -1 ? index : ownFinding(group) + 0.5 }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ group }) => group);
}

function heading(place: string, severity: Severity, headline: string, rules: string, terminal: Terminal): string[] {
  const colors = colorsOf(terminal);
  const label = colors[SEVERITY_COLORS[severity]](severity);
  return wrap(
    `${colors.bold(printable(place))}  ${label}  ${printable(headline)}  ${colors.dim(`[${rules}]`)}`,
    terminal.columns,
    "    ",
    "",
  );
}

/** Each way out starts a line. */
function helpLines(help: string, terminal: Terminal): string[] {
  const ways = `${colorsOf(terminal).green("Fix:")} ${printable(help)}`.split(/(?<=\.) (?=Or [a-z])/);
  return ways.flatMap((way) => wrap(way, terminal.columns, "  "));
}

function formatFinding({ path, line, severity, rule, message, help }: DetailedFinding, terminal: Terminal): string[] {
  const [headline = "", ...details] = message.split("\n");
  return [
    ...heading(`${path}:${line}`, severity, headline, rule, terminal),
    ...details.flatMap((detail) => wrap(printable(detail), terminal.columns, "  ")),
    ...helpLines(help, terminal),
  ];
}

/** What a block says of all its findings. */
export function blockWords(group: Group<DetailedFinding>): { headline: string; help: string } {
  const [{ cause, block, help }] = group;
  const files = count(group.length, "file");
  if (!block?.loss)
    return { headline: `${block?.headline}, so ${files} are never sent`, help: `${help} Do likewise for the others.` };
  const headline = `${block.headline}, so ${files} lose text`;
  if (group[0].isTried) return { headline, help };
  // The help of the longest chain is enough for them all.
  const neediest = maxBy(group, (finding) => finding.block?.loss?.shortfall ?? 0);
  return {
    headline,
    help: `Shrink ${cause} first. For the longest chain: ${neediest.help}`,
  };
}

function formatLosses(shown: readonly DetailedFinding[], terminal: Terminal): string[] {
  const { dim } = colorsOf(terminal);
  const rows = shown.map(({ path, line, block }) => [printable(`${path}:${line}`), printable(block?.loss?.row ?? "")]);
  return [
    ...table([["First lost line", "Lost"].map(dim), ...rows], { columns: terminal.columns, indent: "  " }),
    ...wrap("agent-budget why FILE shows the sections that a file loses.", terminal.columns, "  ").map(dim),
  ];
}

function formatBlock(group: Group<DetailedFinding>, terminal: Terminal): string[] {
  const [{ cause = "", severity, block }] = group;
  const { headline, help } = blockWords(group);
  const shown = group.toSorted((a, b) => b.amount - a.amount).slice(0, MOST_ROWS);
  return [
    ...heading(cause, severity, headline, unique(group.map(({ rule }) => rule)).join(", "), terminal),
    ...(block?.loss ? formatLosses(shown, terminal) : shown.map(({ path }) => `  ${printable(path)}`)),
    ...(group.length > MOST_ROWS
      ? [`  and ${count(group.length - MOST_ROWS, "more file")}, which --format json lists`]
      : []),
    ...helpLines(help, terminal),
  ];
}

function moreOf(more: number, rule: string, terminal: Terminal): string {
  return colorsOf(terminal).dim(`and ${number(more)} more of ${rule}, which --format json lists`);
}

/** Advice gets one line; the JSON and the rule's page have the rest. */
function formatAdvice(group: Group<DetailedFinding>, terminal: Terminal): string[] {
  const shown = group.length > MOST_ADVICE + 1 ? group.slice(0, MOST_ADVICE) : group;
  const lines = shown.flatMap(({ path, line, severity, rule, message, help }) =>
    heading(`${path}:${line}`, severity, `${message.split("\n")[0]}. ${help}`, rule, terminal),
  );
  return shown === group ? lines : [...lines, moreOf(group.length - shown.length, group[0].rule, terminal)];
}

/** A paragraph for each finding or block; advice shares the last one. */
export function formatFindings(findings: readonly DetailedFinding[], terminal: Terminal): string[][] {
  const infos = findings.filter(({ severity }) => severity === "info");
  const advice = [...groupBy(infos, ({ rule }) => rule).values()].flatMap((group) => formatAdvice(group, terminal));
  const groups = groupByCause(findings.filter(({ severity }) => severity !== "info"));
  const paragraphs = [
    ...groupBy(groups, (group) => (group[0].severity === "error" ? group : group[0].rule)).values(),
  ].flatMap((alike) => {
    const shown = alike
      .slice(0, MOST_WARNINGS)
      .map((group) => (group.length > 1 ? formatBlock(group, terminal) : formatFinding(group[0], terminal)));
    const rest = alike.slice(MOST_WARNINGS).flat();
    return rest.length ? [...shown, [moreOf(rest.length, alike[0][0].rule, terminal)]] : shown;
  });
  return advice.length ? [...paragraphs, advice] : paragraphs;
}
