import { maxBy, sum } from "../base/collections.ts";
import { count, number } from "../base/words.ts";
import type { ConfigKey } from "../edits/edit.ts";

export type Unit = "byte" | "character" | "token" | "line" | "skill";

/** The setting that moves a limit. */
export interface LimitSetting {
  /** As the user writes it: "project_doc_max_bytes". */
  name: string;
  /** Where to write it so that it takes effect. Absent when we cannot see that file. */
  target?: ConfigKey;
  /** The highest limit that it can give. */
  max?: number;
  /** The value that gives a limit, where the two differ. */
  valueFor?: (limit: number) => number;
  /** A sentence on when raising it has no effect. */
  caveat?: string;
}

/** One party's demand on a budget. The agent's own parts have no path. */
export interface Claim {
  path?: string;
  wanted: number;
  spent: number;
}

/** A limit on what an agent sends. */
export interface Budget {
  /** A noun phrase: "instruction files", "the skill listing". */
  name: string;
  /** "file" and "description" cap one thing; "files" and "listing" are shared. */
  covers: "file" | "files" | "listing" | "description";
  unit: Unit;
  limit: number;
  /** The lowest limit under which this budget would cut nothing. */
  wanted: number;
  /** In the order served. */
  claims: readonly Claim[];
  /** Absent for a limit that the user cannot move. */
  raisedBy?: LimitSetting;
  /** Set on a limit that was not recorded: a sentence on how we know it. A loss to it is a warning at most. */
  unconfirmed?: string;
}

/** A budget that wants the sum of its claims. */
export function budgetOf({ name, covers, unit, limit, claims, raisedBy, unconfirmed }: Omit<Budget, "wanted">): Budget {
  return { name, covers, unit, limit, wanted: sum(claims, ({ wanted }) => wanted), claims, raisedBy, unconfirmed };
}

/** A raised limit leaves this much unspent, so that it is not at once "near the limit". */
const SHARE_TO_SPEND = 0.85;

/** Rounds up to two significant digits. */
function roundUp(value: number): number {
  const step = 10 ** Math.max(0, String(Math.ceil(value)).length - 2);
  return Math.ceil(value / step) * step;
}

/** A limit with room to spare, if the setting can reach one that holds all that is wanted. */
export function limitWithHeadroom({ wanted, raisedBy }: Budget): number | undefined {
  const limit = Math.min(roundUp(wanted / SHARE_TO_SPEND), raisedBy?.max ?? Number.POSITIVE_INFINITY);
  return raisedBy && limit >= wanted ? limit : undefined;
}

/** The file that took most of a shared budget, unless that is the one which lost text. */
export function causeOf({ claims }: Budget, path: string): (Claim & { path: string }) | undefined {
  const biggest = maxBy(claims, (claim) => (claim.path === undefined ? -1 : claim.spent));
  return biggest?.path && biggest.path !== path && biggest.spent > 0 ? { ...biggest, path: biggest.path } : undefined;
}

/** "the 32,768 bytes that instruction files share", "its limit of 20,000 characters". */
export function limitPhrase({ covers, limit, unit, name }: Budget): string {
  if (covers === "files") return `the ${count(limit, unit)} that ${name} share`;
  return `the ${number(limit)}-${unit} limit on ${name}`;
}
