import { type Group, groupBy, unique } from "../base/collections.ts";
import { list } from "../base/words.ts";
import type { FileTree } from "../files/file-tree.ts";
import { type DetailedFinding, SEVERITIES, type Severity } from "../findings/finding.ts";
import type { Report, Rule } from "../findings/rule.ts";
import { redact } from "../parse/secrets.ts";
import type { AgentName } from "../prompt/prompt.ts";

export interface RatedReport extends Report {
  severity: Severity;
}

export function bySeverity(a: { severity: Severity }, b: { severity: Severity }): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

function agentsOf(report: Report): AgentName[] {
  return "id" in report.in ? [report.in] : unique(report.in.map(({ agent }) => agent));
}

const namesOf = (agents: readonly AgentName[]): string => list(unique(agents.map(({ name }) => name)));

/** The worst report speaks in full. An agent for which it reads differently adds its own headline. */
function messageOf(reports: Group<RatedReport>): string {
  const byAgent = groupBy(
    reports.flatMap((report) => agentsOf(report).map((agent) => ({ agent, report }))),
    ({ agent }) => agent.id,
  );
  const worstOfEach = [...byAgent.values()].map(([worst]) => worst);
  const byHeadline = groupBy(worstOfEach, ({ report }) => report.message("").split("\n")[0]);
  const [first, ...others] = [...byHeadline.values()].map((group) =>
    group[0].report.message(namesOf(group.map(({ agent }) => agent))),
  );
  return [first ?? reports[0].message(""), ...others.map((message) => `${message.split("\n")[0]}.`)].join("\n");
}

function foldGroup(tree: FileTree, rule: Rule, reports: Group<RatedReport>): DetailedFinding {
  const [worst] = reports.sort((a, b) => bySeverity(a, b) || (b.amount ?? 0) - (a.amount ?? 0));
  const agents = reports.flatMap(agentsOf);
  const cwds = reports.flatMap((report) => ("id" in report.in ? [] : report.in.map(({ cwd }) => cwd)));
  return {
    rule: rule.id,
    severity: worst.severity,
    path: tree.show(worst.at.path),
    line: worst.at.line,
    column: worst.at.column,
    endLine: worst.endLine ?? worst.at.line,
    agents: unique(agents.map(({ id }) => id)),
    startFolders: unique(cwds).map(tree.show).sort(),
    message: redact(messageOf(reports)),
    help: redact(worst.remedy.text),
    cause: worst.cause && tree.show(worst.cause),
    subject: worst.subject ?? "",
    amount: worst.amount ?? 0,
    block: worst.block?.(namesOf(agents)),
  };
}

/** One finding for each place and subject, however many agents and start folders it hits. */
export function foldReports(tree: FileTree, rule: Rule, reports: readonly RatedReport[]): DetailedFinding[] {
  const groups = groupBy(reports, ({ at, subject }) => `${tree.realPath(at.path) ?? at.path}\0${at.line}\0${subject}`);
  return [...groups.values()].map((group) => foldGroup(tree, rule, group));
}
