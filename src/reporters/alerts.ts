import { compareText, groupBy } from "../base/collections.ts";
import { hexDigest } from "../base/hash.ts";
import type { Finding } from "../findings/finding.ts";
import { isInRepository } from "./places.ts";
import { printable } from "./terminal.ts";
import { helpOf } from "./wording.ts";

/** A finding for a service that follows it from commit to commit. Its path is always within the repository. */
export interface Alert extends Finding {
  /** The message and the fix, on one line. */
  description: string;
  fingerprint: string;
}

/** Holds no line and no size. A finding about a whole prompt sits at its largest part, which may change. */
function identityOf({ rule, path, subject, agents, isAboutPrompt }: Finding): string {
  return JSON.stringify([rule, isAboutPrompt ? agents : path, subject]);
}

function alertOf(finding: Finding, fingerprint: string): Alert {
  const { path, line, cause, headline, details } = finding;
  const description = printable([`${headline}.`, ...details, `Fix: ${helpOf(finding)}`].join(" "));
  if (isInRepository(path)) return { ...finding, description, fingerprint };
  const standIn = { path: cause && isInRepository(cause.path) ? cause.path : ".", line: 1, column: 1, endLine: 1 };
  return { ...finding, ...standIn, description: `${printable(path)}:${line}: ${description}`, fingerprint };
}

/** Findings that share an identity are told apart by their order in the file, which their sizes do not affect. */
export function alertsOf(findings: readonly Finding[]): Alert[] {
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
