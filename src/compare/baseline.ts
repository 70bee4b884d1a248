import { compareText } from "../base/collections.ts";
import { UsageError } from "../base/usage-error.ts";
import type { FileTree } from "../files/file-tree.ts";
import { child } from "../files/paths.ts";
import { writeAtomically } from "../files/write.ts";
import { SEVERITIES } from "../findings/finding.ts";
import { jsonFaultWords, LENIENT_JSON, parseJson } from "../parse/json.ts";
import type { ConfigNode } from "../parse/node.ts";
import type { KnownFinding } from "./known-findings.ts";

export const BASELINE_FILE = "agent-budget.baseline.json";
const BASELINE_VERSION = 1;
const REWRITE = "Mend it, or run lint --update-baseline to write it anew.";

function entryOf(node: ConfigNode): KnownFinding {
  const [rule, path, subject] = ["rule", "path", "subject"].map((key) => node.get(key)?.string);
  const severity = SEVERITIES.find((each) => each === node.get("severity")?.string);
  const [agents, amount] = [node.get("agents")?.strings, node.get("amount")?.number];
  if (rule && path && severity && agents && amount !== undefined)
    return { rule, path, subject: subject ?? "", agents, severity, amount };
  throw new UsageError(
    `${BASELINE_FILE}:${node.place.line}: an entry needs a rule, path, agents, severity and amount. ${REWRITE}`,
  );
}

function checkVersion(node: ConfigNode | undefined): void {
  const version = node?.get("version")?.number ?? BASELINE_VERSION;
  if (version > BASELINE_VERSION)
    throw new UsageError(`${BASELINE_FILE} has version ${version}, which needs a newer agent-budget.`);
}

/** Undefined where the repository has no baseline. */
export function readBaseline(tree: FileTree): KnownFinding[] | undefined {
  const path = child(tree.root, BASELINE_FILE);
  const file = tree.read(path);
  if (tree.refused.has(path)) throw new UsageError(`${BASELINE_FILE} was not read: ${tree.refused.get(path)}.`);
  if (!file) return undefined;
  const { node, fault } = parseJson(file, LENIENT_JSON);
  if (fault) throw new UsageError(`${BASELINE_FILE}:${fault.at.line}: ${jsonFaultWords(fault)}. ${REWRITE}`);
  checkVersion(node);
  if (node.get("findings")?.type !== "array")
    throw new UsageError(`${BASELINE_FILE} has no list of findings. ${REWRITE}`);
  return node.nearest("findings").items.map(entryOf);
}

/** One finding a line, sorted, so that changes to it are easy to review and to merge. */
export function formatBaseline(findings: readonly KnownFinding[]): string {
  const lines = findings
    .map(({ rule, path, subject, agents, severity, amount }) =>
      JSON.stringify({ path, rule, subject: subject || undefined, agents: agents.toSorted(), severity, amount }),
    )
    .sort(compareText);
  return `{\n  "version": ${BASELINE_VERSION},\n  "findings": [${lines.map((line) => `\n    ${line}`).join(",")}\n  ]\n}\n`;
}

export function writeBaseline(tree: FileTree, findings: readonly KnownFinding[]): void {
  const path = child(tree.root, BASELINE_FILE);
  const old = tree.read(path);
  checkVersion(old && parseJson(old, LENIENT_JSON).node);
  if (tree.isLink(path)) throw new UsageError(`${BASELINE_FILE} is a link, so it was not written. Remove the link.`);
  writeAtomically(path, formatBaseline(findings));
}
