import { type Group, sum, unique } from "../base/collections.ts";
import { count, list } from "../base/words.ts";
import { groupByCause } from "../findings/causes.ts";
import { type Finding, SEVERITIES } from "../findings/finding.ts";
import type { Linted } from "../findings/result.ts";
import { redact } from "../parse/secrets.ts";
import { leftOutNotices } from "./caveats.ts";
import { changedChecksNotice } from "./changes.ts";
import { isInRepository } from "./places.ts";
import { printable } from "./terminal.ts";
import { tally } from "./verdict.ts";
import { blockWords, byLoss, helpOf, messageOf } from "./wording.ts";

const COMMANDS = { error: "error", warning: "warning", info: "notice" } as const;
/** GitHub drops a step's further annotations of a level without a word. */
const MOST_OF_A_LEVEL = 10;
const MOST_NAMED_FILES = 5;

interface Annotation extends Pick<Finding, "severity" | "path" | "line" | "endLine"> {
  title: string;
  lines: string[];
  /** How many findings it stands for. */
  findings: number;
}

const escapeData = (raw: string): string => printable(raw).replaceAll("%", "%25");
/** Inside a command, "::" starts no other, so a path can keep it. */
const escapePath = (raw: string): string => redact(raw).split("::").map(escapeData).join("::");
const escapeProperty = (raw: string): string => escapePath(raw).replaceAll(":", "%3A").replaceAll(",", "%2C");

function formatCommand({ severity, path, line, endLine, title, lines }: Annotation): string {
  const isPlaced = isInRepository(path);
  const place = isPlaced ? `file=${escapeProperty(path)},line=${line},endLine=${endLine},` : "";
  // The job's log shows the message alone, so that names the place too.
  const message = `${escapePath(path)}:${line}: ${lines.join("\n").split("\n").map(escapeData).join("%0A")}`;
  return `::${COMMANDS[severity]} ${place}title=${escapeProperty(title)}::${message}`;
}

/** Losses with one cause take one annotation, on that cause: it is the file to change, and likely the one in the diff. */
function annotationOf(group: Group<Finding>): Annotation {
  const [first] = group;
  const common = { title: `agent-budget: ${unique(group.map(({ rule }) => rule)).join(", ")}`, findings: group.length };
  if (group.length === 1) return { ...first, ...common, lines: [messageOf(first), `Fix: ${helpOf(first)}`] };
  const { headline, ways } = blockWords(group);
  const places = byLoss(group).map(({ path, line }) => `${path}:${line}`);
  const lines = [`${headline}: ${list(places, MOST_NAMED_FILES)}`, `Fix: ${ways.join(" ")}`];
  return { ...common, severity: first.severity, path: first.cause?.path ?? first.path, line: 1, endLine: 1, lines };
}

function noticeOf(result: Linted): Annotation[] {
  const [notice, path] = [changedChecksNotice(result), result.base?.changedChecks[0]];
  if (!notice || !path) return [];
  const title = "agent-budget: changed check";
  return [{ severity: "warning", path, line: 1, endLine: 1, title, lines: [notice], findings: 0 }];
}

/** Workflow commands that annotate a run, worst first, then the verdict. */
export function formatGithub(result: Linted): string {
  const annotations = [...noticeOf(result), ...groupByCause(result.findings).map(annotationOf)];
  const levels = SEVERITIES.map((level) => annotations.filter(({ severity }) => severity === level));
  const hidden = sum(
    levels.flatMap((level) => level.slice(MOST_OF_A_LEVEL)),
    ({ findings }) => findings,
  );
  const more = `${count(hidden, "more finding")} not annotated: GitHub shows ${MOST_OF_A_LEVEL} annotations of each level.`;
  return [
    ...levels.flatMap((level) => level.slice(0, MOST_OF_A_LEVEL)).map(formatCommand),
    ...(hidden ? [more] : []),
    ...leftOutNotices(result).map(printable),
    `${tally(result)}\n`,
  ].join("\n");
}
