import { type Group, groupBy, unique } from "../base/collections.ts";
import { list } from "../base/words.ts";
import type { FileTree } from "../files/file-tree.ts";
import { type DetailedFinding, SEVERITIES, type Severity } from "../findings/finding.ts";
import type { Observation, Rule } from "../findings/rule.ts";
import { redact } from "../parse/secrets.ts";
import type { AgentName } from "../prompt/prompt.ts";

export interface RatedReport extends Observation {
  severity: Severity;
}

export function bySeverity(a: { severity: Severity }, b: { severity: Severity }): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

function agentsOf(report: Observation): AgentName[] {
  return "id" in report.in ? [report.in] : unique(report.in.map(({ agent }) => agent));
}

const namesOf = (agents: readonly AgentName[]): string => list(unique(agents.map(({ name }) => name)));

/** The worst report speaks in full. Agents for which it reads differently add a line, and their own fix. */
function wordsOf(reports: Group<RatedReport>): Pick<DetailedFinding, "message" | "help"> {
  const [worst] = reports;
  const pairs = reports.flatMap((report) => agentsOf(report).map((agent) => ({ agent, report })));
  const worstOfEach = [...groupBy(pairs, ({ agent }) => agent.id).values()].map(([pair]) => pair);
  const [first, ...others] = [...groupBy(worstOfEach, ({ report }) => report.message("").join("\n")).values()].map(
    (group) => ({
      names: namesOf(group.map(({ agent }) => agent)),
      report: group[0].report,
    }),
  );
  const headlineOf = (report: Observation, names = ""): string => report.message(names)[0];
  const differences = others.map(({ names, report }) =>
    headlineOf(report) === headlineOf(worst)
      ? `In ${names}: ${report.message(names)[1] ?? "the same."}`
      : `${headlineOf(report, names)}.`,
  );
  const settings = others.filter(({ report }) => report.remedy.text !== worst.remedy.text);
  return {
    message: redact([...worst.message(first?.names ?? ""), ...differences].filter(Boolean).join("\n")),
    help: redact(
      [worst.remedy.text, ...settings.map(({ names, report }) => `For ${names}: ${report.remedy.text}`)].join(" "),
    ),
  };
}

function foldGroup(tree: FileTree, rule: Rule, reports: Group<RatedReport>): DetailedFinding {
  const [worst] = reports.sort((a, b) => bySeverity(a, b) || (b.amount ?? 0) - (a.amount ?? 0));
  const agents = reports.flatMap(agentsOf);
  const prompts = reports.flatMap((report) => ("id" in report.in ? [] : report.in));
  return {
    rule: rule.id,
    severity: worst.severity,
    path: tree.show(worst.at.path),
    line: worst.at.line,
    column: worst.at.column,
    endLine: worst.endLine ?? worst.at.line,
    agents: unique(agents.map(({ id }) => id)),
    startFolders: unique(prompts.map(({ cwd }) => cwd))
      .map(tree.show)
      .sort(),
    ...wordsOf(reports),
    cause: worst.cause && tree.show(worst.cause),
    subject: worst.subject ?? "",
    amount: worst.amount ?? 0,
    remedy: worst.remedy,
    prompts: () => prompts,
    isAboutPrompt: worst.isAboutPrompt,
    block: worst.block?.(namesOf(agents)),
  };
}

/** One finding for each place and subject, however many agents and start folders it hits. */
export function foldReports(tree: FileTree, rule: Rule, reports: readonly RatedReport[]): DetailedFinding[] {
  const keyOf = (report: Observation): string => {
    const { at, subject, isInherited } = report;
    const [prompt] = "id" in report.in ? [] : report.in;
    const place =
      isInherited && prompt?.profile === undefined
        ? prompt?.agent.id
        : `${tree.realPath(at.path) ?? at.path}\0${at.line}`;
    return `${place}\0${subject}`;
  };
  const groups = groupBy(reports, keyOf);
  return [...groups.values()].map((group) => foldGroup(tree, rule, group));
}
