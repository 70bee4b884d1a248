import { limitWithHeadroom } from "../../rules/shared/budgets.ts";
import { unique } from "../base/collections.ts";
import type { SetKey } from "../edits/edit.ts";
import type { ModelOptions } from "../engine/model.ts";
import type { Project } from "../engine/project.ts";
import type { Budget } from "../prompt/budget.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { totalsOf } from "../prompt/totals.ts";
import { type Cut, cuttingBudgets } from "./cut.ts";
import { editsFor, remodel, withEdits } from "./what-if.ts";

/** Raising a cap on one file can spend the total, which must then be raised too. */
const MOST_ROUNDS = 3;
const NEAR_SHARE = 0.9;

export interface Raise {
  changes: SetKey[];
  caveats: string[];
  /** The prompts that lose nothing afterwards. */
  saved: Prompt[];
  /** The fewest and the most tokens that it adds to a request. */
  added: [least: number, most: number];
}

/** Sets each budget's setting so that the neediest of them has room to spare. */
function raiseFor(changes: Map<string, SetKey>, budgets: readonly Budget[]): boolean {
  let hasRaised = false;
  for (const budget of budgets) {
    const [limit, target] = [limitWithHeadroom(budget), budget.raisedBy?.target];
    if (!target || limit === undefined || limit <= budget.limit) continue;
    const [id, value] = [JSON.stringify(target), budget.raisedBy?.valueFor?.(limit) ?? limit];
    if (value <= Number(changes.get(id)?.value ?? 0)) continue;
    changes.set(id, { ...target, value });
    hasRaised = true;
  }
  return hasRaised;
}

/**
 * The settings that end some cuts, checked by running the model again. One setting serves many cuts, so they get one
 * value between them. Undefined where no setting that we can see helps.
 */
export function raiseLimits(
  project: Project,
  options: ModelOptions,
  cuts: readonly Cut[],
): (cut: Cut) => Raise | undefined {
  const { root } = project.tree;
  const before = unique(cuts.flatMap(({ prompts }) => prompts));
  const all: Cut = { paths: new Set(cuts.flatMap(({ paths }) => [...paths])), prompts: before };
  const changes = new Map<string, SetKey>();
  let after = before;
  let tight = before.flatMap((prompt) => cuttingBudgets(all, prompt));
  for (let round = 0; round < MOST_ROUNDS && raiseFor(changes, tight); round++) {
    const edits = editsFor(project, [...changes.values()]);
    if (!edits) return () => undefined;
    after = remodel(withEdits(project, edits), options, before);
    const sharesWithCut = ({ covers, claims }: Budget): boolean =>
      covers === "files" && claims.some(({ path = "" }) => all.paths.has(path));
    tight = after.flatMap((prompt) => [
      ...cuttingBudgets(all, prompt),
      ...prompt.budgets.filter((budget) => sharesWithCut(budget) && budget.wanted >= NEAR_SHARE * budget.limit),
    ]);
  }

  const raised = new Map(before.map((prompt, index) => [prompt, after[index] ?? prompt]));
  return (cut) => {
    const saved = cut.prompts.filter((prompt) => cuttingBudgets(cut, raised.get(prompt) ?? prompt).length === 0);
    if (saved.length === 0) return undefined;
    const concerned = saved
      .flatMap(({ budgets }) => budgets)
      .filter(({ claims }) => claims.some(({ path = "" }) => cut.paths.has(path)));
    const settings = concerned.flatMap(({ raisedBy }) =>
      raisedBy && changes.has(JSON.stringify(raisedBy.target)) ? raisedBy : [],
    );
    const added = saved.map(
      (prompt) => totalsOf(raised.get(prompt) ?? prompt, root).total - totalsOf(prompt, root).total,
    );
    return {
      changes: unique(settings.flatMap(({ target }) => changes.get(JSON.stringify(target)) ?? [])),
      // A caveat about another limit is settled once that limit is raised too.
      caveats: unique(settings.flatMap(({ caveat }) => caveat ?? [])).filter(
        (caveat) => !settings.some(({ name }) => caveat.includes(name)),
      ),
      saved,
      added: [Math.min(...added), Math.max(...added)],
    };
  };
}
