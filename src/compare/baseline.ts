import { isUtf8 } from "node:buffer";
import { compareText, groupBy } from "../base/collections.ts";
import { faultIn, UsageError } from "../base/usage-error.ts";
import { saveFiles } from "../edits/save.ts";
import type { FileTree } from "../files/file-tree.ts";
import { child } from "../files/paths.ts";
import { TextFile } from "../files/text-file.ts";
import { SEVERITIES } from "../findings/finding.ts";
import { jsonFaultWords, LENIENT_JSON, parseJson } from "../parse/json.ts";
import type { ConfigNode } from "../parse/node.ts";
import { redact } from "../parse/secrets.ts";
import { commentsIn, type Notes } from "./baseline-comments.ts";
import type { KnownFinding } from "./known-findings.ts";

export const BASELINE_FILE = "agent-budget.baseline.json";
const BASELINE_VERSION = 1;
const REWRITE = "Mend it, or run lint --update-baseline to write it anew.";

export interface StoredEntry extends KnownFinding {
  /** Where the entry starts in the baseline. */
  line: number;
}

function entryOf(node: ConfigNode): StoredEntry {
  const [rule, path, subject = "", unit] = ["rule", "path", "subject", "unit"].map((key) => node.get(key)?.string);
  const severity = SEVERITIES.find((each) => each === node.get("severity")?.string);
  const [amount, dollars] = ["amount", "dollars"].map((key) => node.get(key)?.number);
  const agents = node.get("agents")?.strings;
  if (rule && path && severity && agents && amount !== undefined)
    return { rule, path, subject, agents, severity, amount, unit, dollars, line: node.place.line };
  const needs = [
    !rule && '"rule" to be the id of a rule',
    !path && '"path" to be the path of a file',
    !agents && '"agents" to be a list of ids',
    !severity && '"severity" to be error, warning or info',
    amount === undefined && '"amount" to be a number, without quotes',
  ];
  throw faultIn(
    node.place.path,
    `${BASELINE_FILE}:${node.place.line}: an entry needs ${needs.find(Boolean)}. ${REWRITE}`,
    node.place.line,
  );
}

function checkVersion(node: ConfigNode | undefined): void {
  const version = node?.get("version")?.number ?? BASELINE_VERSION;
  if (node && version > BASELINE_VERSION)
    throw faultIn(node.place.path, `${BASELINE_FILE} has version ${version}, which needs a newer agent-budget.`);
}

/** Undefined where the repository has no baseline. */
export function readBaseline(tree: FileTree): StoredEntry[] | undefined {
  const path = child(tree.root, BASELINE_FILE);
  const file = tree.read(path);
  if (tree.refused.has(path)) throw faultIn(path, `${BASELINE_FILE} was not read: ${tree.refused.get(path)}.`);
  if (!file) return undefined;
  const { node, fault } = parseJson(file, LENIENT_JSON);
  if (fault)
    throw faultIn(path, `${BASELINE_FILE}:${fault.at.line}: ${jsonFaultWords(fault)}. ${REWRITE}`, fault.at.line);
  checkVersion(node);
  if (node.get("findings")?.type !== "array")
    throw faultIn(path, `${BASELINE_FILE} has no list of findings. ${REWRITE}`);
  return node.nearest("findings").items.map(entryOf);
}

function lineOf({ path, rule, subject, agents, severity, amount, unit, dollars }: KnownFinding): string {
  const sorted = agents.toSorted();
  return JSON.stringify({
    path,
    rule,
    subject: redact(subject) || undefined,
    agents: sorted,
    severity,
    amount,
    unit,
    dollars,
  });
}

/** The same for an entry whose agents or numbers have changed. */
function keyOf(entry: string): string {
  const { node } = parseJson(new TextFile(BASELINE_FILE, entry), LENIENT_JSON);
  return ["path", "rule", "subject"].map((key) => node?.get(key)?.string).join("\0");
}

/**
 * One finding a line, sorted, so that changes to it are easy to review and to merge.
 * A comment in the old text stays with its entry, or goes to the end of the list if the entry is gone.
 */
export function formatBaseline(findings: readonly KnownFinding[], oldText = ""): string {
  const { head, entries, tail } = commentsIn(oldText);
  const commented = entries.filter(({ above, beside }) => above.length + beside.length > 0);
  const unplaced: Map<string, Notes[]> = groupBy(commented, ({ entry }) => keyOf(entry));
  const sorted = findings.map(lineOf).sort(compareText);
  const lines = sorted.flatMap((line, index) => {
    const { above = [], beside = [] } = (unplaced.size > 0 && unplaced.get(keyOf(line))?.shift()) || {};
    return [...above, [index < sorted.length - 1 ? `${line},` : line, ...beside].join(" ")];
  });
  const left = [...unplaced.values()].flat().flatMap(({ above, beside }) => [...above, ...beside]);
  const list = [...lines, ...left, ...tail].map((line) => `    ${line}`);
  return [...head, "{", `  "version": ${BASELINE_VERSION},`, '  "findings": [', ...list, "  ]", "}", ""].join("\n");
}

export function writeBaseline(tree: FileTree, findings: readonly KnownFinding[]): void {
  const path = child(tree.root, BASELINE_FILE);
  const old = tree.read(path);
  checkVersion(old && parseJson(old, LENIENT_JSON).node);
  if (tree.isLink(path)) throw new UsageError(`${BASELINE_FILE} is a link, so it was not written. Remove the link.`);
  if (old && !isUtf8(old.bytes) && /\/\0?[/*]/.test(old.text))
    throw new UsageError(`${BASELINE_FILE} is not valid UTF-8, so its comments would be damaged. Save it as UTF-8.`);
  saveFiles(tree, [[path, formatBaseline(findings, old?.text)]]);
}
