import { count } from "../../src/base/words.ts";
import type { Excess } from "../../src/findings/finding.ts";
import type { Observation, RuleContext } from "../../src/findings/rule.ts";
import { keyName } from "../../src/parse/node.ts";
import { type Budget, limitWithHeadroom } from "../../src/prompt/budget.ts";
import type { Prompt } from "../../src/prompt/prompt.ts";

/** Offers `shrink`, and the setting that moves the limit where there is one. */
export function shrinkOrRaise({ show }: RuleContext, budget: Budget, shrink: string): Observation["remedies"] {
  const { raisedBy, unit } = budget;
  const limit = limitWithHeadroom(budget);
  const text = `${shrink}.`;
  const kind = budget.covers === "file" || budget.covers === "files" ? "move" : undefined;
  if (!raisedBy) return [{ text, kind, caveat: "No setting raises this limit." }];
  const { name, target, max = 0, caveat } = raisedBy;
  if (limit === undefined || limit <= budget.limit) {
    return [{ text, kind, caveat: `${name} cannot raise this limit past ${count(max, unit)}.` }];
  }
  const value = raisedBy.valueFor?.(limit) ?? limit;
  const raise = target ? `Set ${keyName(target.key)} to ${value} in ${show(target.path)}.` : `Set ${name} to ${value}.`;
  return [
    { text, kind },
    { text: raise, kind: "raise", caveat, edits: target && [{ ...target, value }] },
  ];
}

/** What a budget's files must shed to fit it, and to fill less than `percent` of it. */
export function excessOf(budget: Budget, { agent, profile, cwd }: Prompt, percent?: number): Excess | undefined {
  const { name, covers, claims, unit, wanted, limit } = budget;
  if (covers !== "file" && covers !== "files") return undefined;
  const paths = claims.flatMap(({ path }) => path ?? []);
  const most = percent === undefined ? limit : Math.min(limit, Math.ceil((percent * limit) / 100) - 1);
  const key = JSON.stringify([agent.id, profile, name, unit, covers === "file" ? paths : cwd]);
  return { key, paths, unit, least: wanted - limit, withRoom: wanted - most };
}
