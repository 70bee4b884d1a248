import { compareText, groupBy } from "../base/collections.ts";
import { hexDigest } from "../base/hash.ts";
import type { DetailedFinding } from "../findings/finding.ts";
import { isInRepository } from "./places.ts";
import { printable } from "./terminal.ts";

/** A finding for a service that follows it from commit to commit. Its path is always within the repository. */
export interface Alert extends DetailedFinding {
  /** The message and the fix, on one line. */
  description: string;
  fingerprint: string;
}

/** Holds no line and no size. A finding about a whole prompt sits at its largest part, which may change. */
function identityOf({ rule, path, subject, agents, isAboutPrompt }: DetailedFinding): string {
  return JSON.stringify([rule, isAboutPrompt ? agents : path, subject]);
}

function alertOf(finding: DetailedFinding, fingerprint: string): Alert {
  const { path, line, cause, message, help } = finding;
  const [headline, ...details] = message.split("\n");
  const description = printable([`${headline}.`, ...details, `Fix: ${help}`].join(" "));
  if (isInRepository(path)) return { ...finding, description, fingerprint };
  const standIn = { path: cause && isInRepository(cause) ? cause : ".", line: 1, column: 1, endLine: 1 };
  return { ...finding, ...standIn, description: `${printable(path)}:${line}: ${description}`, fingerprint };
}

/** Findings that share an identity are told apart by their order in the file, which their sizes do not affect. */
export function alertsOf(findings: readonly DetailedFinding[]): Alert[] {
  const inFileOrder = findings.toSorted(
    (a, b) => compareText(a.path, b.path) || a.line - b.line || compareText(a.agents.join(), b.agents.join()),
  );
  const twins = groupBy(inFileOrder, identityOf);
  return findings.map((finding) => {
    const identity = identityOf(finding);
    return alertOf(finding, hexDigest("sha256", `${identity}${twins.get(identity)?.indexOf(finding)}`));
  });
}

/** JSON that is inert in a job's log too: a path must stay exact, so what `printable` would alter is escaped. */
export function inertJson(value: unknown): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value, null, 2).replace(/#(?=#\[)|[\x7F-\x9F\u2028-\u202E\u2066-\u2069]/g, escaped)}\n`;
}
