import { compareText } from "../base/collections.ts";
import { compareSeverity, type Finding, type Harm } from "./finding.ts";
import type { Traits } from "./rule.ts";

/** Rough, and good enough to tell a large harm from a small one in another unit. */
const TOKENS_PER_UNIT: Partial<Record<Harm["unit"], number>> = {
  token: 1,
  byte: 0.25,
  character: 0.25,
  line: 10,
  skill: 50,
};

const sizeOf = ({ harm }: Finding): number => (harm ? harm.value * (TOKENS_PER_UNIT[harm.unit] ?? 0) : 0);

/** What a finding costs a month, as far as that is known. */
export const dollarsOf = ({ dollars, wasted }: Finding): number => dollars ?? wasted ?? 0;

/** Worst first: by severity, and within it text lost, then money, then the rest. The order of the rules plays no part. */
export function byHarm(traitsOf: (rule: string) => Traits): (a: Finding, b: Finding) => number {
  const kindOf = ({ rule, loss }: Finding): number => {
    const { isUrgent, costsMoney } = traitsOf(rule);
    return isUrgent ? 0 : loss ? 1 : costsMoney ? 2 : 3;
  };
  return (a, b) =>
    compareSeverity(a.severity, b.severity) ||
    kindOf(a) - kindOf(b) ||
    dollarsOf(b) - dollarsOf(a) ||
    sizeOf(b) - sizeOf(a) ||
    compareText(a.rule, b.rule) ||
    (b.harm?.value ?? 0) - (a.harm?.value ?? 0) ||
    compareText(a.path, b.path) ||
    a.line - b.line;
}
