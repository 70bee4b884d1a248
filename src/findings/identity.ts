import type { Finding } from "./finding.ts";
import type { Traits } from "./rule.ts";

/**
 * What stays the same about a finding when its file is edited: no line and no size. Rules at one stage of a family
 * share it, and a finding about a whole prompt sits at its largest part, which may change.
 */
export function identityOf(traitsOf: (rule: string) => Traits): (finding: Finding) => string {
  return ({ rule, path, subject, agents, isAboutPrompt }) =>
    JSON.stringify([traitsOf(rule).family ?? rule, isAboutPrompt ? agents : path, subject]);
}

/** The findings that have no counterpart among the others. Each of those stands for one. */
export function without(
  findings: readonly Finding[],
  others: readonly Finding[],
  identity: (finding: Finding) => string,
): Finding[] {
  const left = new Map<string, number>();
  for (const key of others.map(identity)) left.set(key, (left.get(key) ?? 0) + 1);
  // Of twins, the one that is still on its line is the one that stayed.
  const places = new Set(others.map((other) => `${identity(other)}${other.line}`));
  const isInPlace = (finding: Finding): boolean => places.has(`${identity(finding)}${finding.line}`);
  const matched = new Set(
    [...findings.filter(isInPlace), ...findings.filter((finding) => !isInPlace(finding))].filter((finding) => {
      const rest = left.get(identity(finding)) ?? 0;
      left.set(identity(finding), rest - 1);
      return rest > 0;
    }),
  );
  return findings.filter((finding) => !matched.has(finding));
}
