import { sum } from "../base/collections.ts";
import { number } from "../base/words.ts";
import type { BudgetDetail } from "../findings/result.ts";

const MOST_CLAIMS = 8;
/** A cap on one thing, or on a number of things, is worth a bar once it is this full. */
const WORTH_SHOWING = 0.5;

export interface Segment {
  label: string;
  /** Negative for text that the limit does not count, as when another limit cuts it first. */
  wanted: number;
  spent: number;
  /** Whether it is the agent's and not the user's. */
  isBuiltin?: boolean;
}

/**
 * The parts of a budget, which add up to what it wants. The agent's own claims run together, and so do all the user's
 * where they are many.
 */
export function segmentsOf({ claims, wanted }: BudgetDetail): Segment[] {
  const own = claims.filter(({ path }) => path === undefined);
  const users = claims.filter(({ path }) => path !== undefined);
  const total = (label: string, some: typeof claims): Segment[] =>
    some.length ? [{ label, wanted: sum(some, ({ wanted }) => wanted), spent: sum(some, ({ spent }) => spent) }] : [];
  const each =
    users.length > MOST_CLAIMS
      ? total(`${number(users.length)} of yours`, users)
      : users.map((claim) => ({ ...claim, label: claim.path ?? "" }));
  // A limit may count the agent's text around the claims, and may not count all of a claim.
  const unclaimed = wanted - sum(claims, (claim) => claim.wanted);
  const isAgents = sum(own, (claim) => claim.wanted) + unclaimed >= 0;
  const builtin = total("built in", isAgents ? [...own, { wanted: unclaimed, spent: unclaimed }] : own)
    .filter((segment) => segment.wanted > 0)
    .map((segment) => ({ ...segment, isBuiltin: true }));
  return [
    ...builtin,
    ...each,
    ...(isAgents ? [] : [{ label: "not counted against this limit", wanted: unclaimed, spent: 0 }]),
  ];
}

export function isWorthShowing({ path, unit, wanted, limit, claims }: BudgetDetail): boolean {
  return (
    wanted >= WORTH_SHOWING * limit || (path === undefined && unit !== "skill" && claims.some((claim) => claim.path))
  );
}
