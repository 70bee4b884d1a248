import { count, number } from "../../src/base/words.ts";
import type { RuleContext } from "../../src/findings/rule.ts";
import { keyName } from "../../src/parse/node.ts";
import type { Budget } from "../../src/prompt/budget.ts";
import type { Remedy } from "../../src/prompt/remedy.ts";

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

/** Offers `shrink`, and the setting that moves the limit where there is one. */
export function shrinkOrRaise({ show }: RuleContext, budget: Budget, shrink: string): Remedy {
  const { raisedBy, unit } = budget;
  const limit = limitWithHeadroom(budget);
  if (!raisedBy) return { text: `${shrink}. No setting raises this limit.` };
  if (limit === undefined || limit <= budget.limit) {
    return { text: `${shrink}. ${raisedBy.name} cannot raise this limit past ${count(raisedBy.max ?? 0, unit)}.` };
  }
  const value = raisedBy.valueFor?.(limit) ?? limit;
  const where = raisedBy.target ? ` in ${show(raisedBy.target.path)}` : "";
  return {
    text: `${shrink}, or set ${raisedBy.target ? keyName(raisedBy.target.key) : raisedBy.name} to ${value}${where}.${raisedBy.caveat ? ` ${raisedBy.caveat}` : ""}`,
    edits: raisedBy.target && [{ ...raisedBy.target, value }],
  };
}

/** "the 32,768 bytes that instruction files share", "its limit of 20,000 characters". */
export function limitPhrase({ covers, limit, unit, name }: Budget): string {
  if (covers === "files") return `the ${count(limit, unit)} that ${name} share`;
  return `the ${number(limit)}-${unit} limit on ${name}`;
}
