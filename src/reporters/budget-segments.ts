import { sum } from "../base/collections.ts";
import { number } from "../base/words.ts";
import type { BudgetDetail } from "../findings/result.ts";

const MOST_CLAIMS = 8;
/** A cap on one thing, or on a number of things, is worth a bar once it is this full. */
const WORTH_SHOWING = 0.5;

export interface Segment {
  label: string;
  wanted: number;
  spent: number;
}

/** The agent's own claims run together, and so do all the user's where they are many. */
export function segmentsOf({ claims }: BudgetDetail): Segment[] {
  const own = claims.filter(({ path }) => path === undefined);
  const users = claims.filter(({ path }) => path !== undefined);
  const total = (label: string, some: typeof claims): Segment[] =>
    some.length ? [{ label, wanted: sum(some, ({ wanted }) => wanted), spent: sum(some, ({ spent }) => spent) }] : [];
  const each =
    users.length > MOST_CLAIMS
      ? total(`${number(users.length)} of yours`, users)
      : users.map((claim) => ({ ...claim, label: claim.path ?? "" }));
  return [...total("built in", own), ...each];
}

export function isWorthShowing({ path, unit, wanted, limit, claims }: BudgetDetail): boolean {
  return (
    wanted >= WORTH_SHOWING * limit || (path === undefined && unit !== "skill" && claims.some((claim) => claim.path))
  );
}
