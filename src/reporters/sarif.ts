import type { Linted } from "../findings/result.ts";
import { type Alert, alertsOf, inertJson } from "./alerts.ts";
import { text } from "./markdown-syntax.ts";
import { encodePath } from "./places.ts";
import type { RuleSummary } from "./rules.ts";

export interface SarifOptions {
  /** Our own version. */
  version: string;
  rules: readonly (RuleSummary & { page: string })[];
  /** The path, as the user sees it, with its links followed. GitHub shows no result that is on a link. */
  targetOf(path: string): string;
}

const LEVELS = { error: "error", warning: "warning", info: "note" } as const;

function describeRule({ id, group, severity, summary, page }: SarifOptions["rules"][number]): object {
  // A page's relative links lead nowhere from an alert.
  const help = page.replace(/\[([^\]]+)\]\((?!https:)[^)]+\)(?!`)/g, "$1");
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: page.split(/\r?\n\r?\n/)[1]?.replace(/\s+/g, " ") ?? summary },
    help: { text: help, markdown: help },
    defaultConfiguration: { level: LEVELS[severity] },
    properties: { tags: [group] },
  };
}

/** A viewer may render the text as Markdown. SARIF itself reads `[a](b)` as a link and `{0}` as a placeholder. */
function messageOf(description: string): string {
  return text(description).replaceAll("](", "] (").replace(/[{}]/g, "$&$&");
}

function describeResult({ rule, severity, description, path, line, column, endLine, fingerprint }: Alert): object {
  const artifactLocation = { uri: encodePath(path), uriBaseId: "%SRCROOT%" };
  return {
    ruleId: rule,
    level: LEVELS[severity],
    message: { text: messageOf(description) },
    locations: [{ physicalLocation: { artifactLocation, region: { startLine: line, startColumn: column, endLine } } }],
    // GitHub's upload action fills in primaryLocationLineHash, and warns about any value that is not its own.
    partialFingerprints: { "agentBudget/v1": fingerprint },
  };
}

/** A SARIF 2.1.0 log, for code scanning. */
export function formatSarif({ findings }: Linted, { version, rules, targetOf }: SarifOptions): string {
  const alerts = alertsOf(findings.map((finding) => ({ ...finding, path: targetOf(finding.path) })));
  const driver = { name: "agent-budget", semanticVersion: version, rules: rules.map(describeRule) };
  return inertJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, columnKind: "utf16CodeUnits", results: alerts.map(describeResult) }],
  });
}
