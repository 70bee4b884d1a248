import { type Group, groupBy } from "../base/collections.ts";
import { type Finding, isCut } from "./finding.ts";

/** Findings in order, those with one cause as one group. A group follows the cut of the file that causes it. */
export function groupByCause(findings: readonly Finding[]): Group<Finding>[] {
  const keyOf = (finding: Finding): unknown =>
    finding.cause ? `${finding.severity}\0${finding.cause.path}\0${finding.cause.key}` : finding;
  const groups = [...groupBy(findings, keyOf).values()];
  const ownCuts = new Map(groups.flatMap(([own], index) => (isCut(own) && !own.cause ? [[own.path, index]] : [])));
  const rankOf = ([first]: Group<Finding>, index: number): number => {
    const own = first.cause && isCut(first) ? ownCuts.get(first.cause.path) : undefined;
    return own === undefined || groups[own]?.[0].severity !== first.severity ? index : own + 0.5;
  };
  return groups
    .map((group, index) => ({ group, rank: rankOf(group, index) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ group }) => group);
}
