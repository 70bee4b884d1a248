import { sum } from "../base/collections.ts";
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
}

/** A budget that wants the sum of its claims. */
export function budgetOf(budget: Omit<Budget, "wanted">): Budget {
  return { ...budget, wanted: sum(budget.claims, ({ wanted }) => wanted) };
}
