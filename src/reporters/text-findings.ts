import { type Group, groupBy, unique } from "../base/collections.ts";
import { count, number } from "../base/words.ts";
import { groupByCause } from "../findings/causes.ts";
import type { Finding, Severity } from "../findings/finding.ts";
import { colorsOf, printable, type Terminal, table, wrap } from "./terminal.ts";
import { blockWords, byLoss, waysOutOf } from "./wording.ts";

const SEVERITY_COLORS = { error: "red", warning: "yellow", info: "cyan" } as const;
const MOST_ROWS = 40;
/** Of one rule. Errors are all shown. */
const MOST_WARNINGS = 20;
const MOST_ADVICE = 5;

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
function helpLines(ways: readonly string[], terminal: Terminal): string[] {
  const label = `${colorsOf(terminal).green("Fix:")} `;
  return ways.flatMap((way, index) => wrap((index ? "" : label) + printable(way), terminal.columns, "  "));
}

function formatFinding(finding: Finding, terminal: Terminal): string[] {
  const { path, line, severity, rule, headline, details } = finding;
  return [
    ...heading(`${path}:${line}`, severity, headline, rule, terminal),
    ...details.flatMap((detail) => wrap(printable(detail), terminal.columns, "  ")),
    ...helpLines(waysOutOf(finding), terminal),
  ];
}

function formatLosses(shown: readonly Finding[], terminal: Terminal): string[] {
  const { dim } = colorsOf(terminal);
  const rows = shown.map(({ path, line, cause }) => [
    printable(`${path}:${line}`),
    printable(cause?.share?.lost ?? ""),
  ]);
  return [
    ...table([["First lost line", "Lost"].map(dim), ...rows], { columns: terminal.columns, indent: "  " }),
    ...wrap("agent-budget why FILE shows the sections that a file loses.", terminal.columns, "  ").map(dim),
  ];
}

function formatBlock(group: Group<Finding>, terminal: Terminal): string[] {
  const [{ cause, severity }] = group;
  const { headline, ways } = blockWords(group);
  const shown = byLoss(group).slice(0, MOST_ROWS);
  return [
    ...heading(cause?.path ?? "", severity, headline, unique(group.map(({ rule }) => rule)).join(", "), terminal),
    ...(cause?.share ? formatLosses(shown, terminal) : shown.map(({ path }) => `  ${printable(path)}`)),
    ...(group.length > MOST_ROWS
      ? [`  and ${count(group.length - MOST_ROWS, "more file")}, which --format json lists`]
      : []),
    ...helpLines(ways, terminal),
  ];
}

function moreOf(what: string, terminal: Terminal): string {
  return colorsOf(terminal).dim(`and ${what}, which --format json lists`);
}

/** One entry for each rule, with its worst case and best remedy. The JSON and the rule's page have the rest. */
function formatAdvice(findings: readonly Finding[], terminal: Terminal): string[] {
  const groups = [...groupBy(findings, ({ rule }) => rule).values()];
  const shown = groups.length > MOST_ADVICE ? groups.slice(0, MOST_ADVICE - 1) : groups;
  const lines = shown.flatMap(([first, ...others]) => {
    const place = `${first.path}:${first.line}${others.length ? ` and ${number(others.length)} more` : ""}`;
    return heading(place, "info", `${first.headline}. ${waysOutOf(first)[0]}`, first.rule, terminal);
  });
  const rest = groups.slice(shown.length).flat();
  return rest.length ? [...lines, moreOf(`${number(rest.length)} more pieces of advice`, terminal)] : lines;
}

/** A paragraph for each finding or block; advice shares the last one. */
export function formatFindings(findings: readonly Finding[], terminal: Terminal): string[][] {
  const advice = formatAdvice(
    findings.filter(({ severity }) => severity === "info"),
    terminal,
  );
  const groups = groupByCause(findings.filter(({ severity }) => severity !== "info"));
  const paragraphs = [
    ...groupBy(groups, (group) => (group[0].severity === "error" ? group : group[0].rule)).values(),
  ].flatMap((alike) => {
    // Warnings about one agent's whole prompt differ only by start folder, so the worst speaks for them.
    const distinct = groupBy(alike, ([first]) => (first.isAboutPrompt ? `${first.agents} ${first.subject}` : first));
    const kept = [...distinct.values()].map(([group]) => group).slice(0, MOST_WARNINGS);
    const shown = kept.map((group) =>
      group.length > 1 ? formatBlock(group, terminal) : formatFinding(group[0], terminal),
    );
    const rest = alike.filter((group) => !kept.includes(group)).flat();
    if (rest.length) shown.at(-1)?.push(`  ${moreOf(`${number(rest.length)} more of ${alike[0][0].rule}`, terminal)}`);
    return shown;
  });
  return advice.length ? [...paragraphs, advice] : paragraphs;
}
