import { cached } from "../base/collections.ts";
import type { Session } from "../engine/session.ts";
import { basename } from "../files/paths.ts";
import type { PageFacts } from "../findings/page-data.ts";
import { lintSession } from "./lint.ts";
import { optimizeSession } from "./optimize.ts";
import { pageFilesOf } from "./page-files.ts";
import { reportSession } from "./report.ts";

/** Gives an item's index in `items`, adding it unless an equal one is there. */
function interning<Item>(items: Item[]): (item: Item) => number {
  const indexes = new Map<string, number>();
  return (item) => cached(indexes, JSON.stringify(item), () => items.push(item) - 1);
}

/** What `lint` and `optimize` say of the whole repository, and every agent in every start folder with its files. */
export function pageDataOf(session: Session, cwd: string, _options: unknown, reads?: readonly string[]): PageFacts {
  const { tree } = session;
  // The verdict is the one that `lint` gives, which takes no mode. One session lets both commands share a plan.
  const whole = session.but({ paths: [tree.root, cwd], mode: undefined });
  const lint = lintSession(whole);
  const shared: Pick<PageFacts, "sources" | "budgets" | "passedOver"> = { sources: [], budgets: [], passedOver: [] };
  const [sourceIndex, budgetIndex] = [interning(shared.sources), interning(shared.budgets)];
  const passedOverIndex = interning(shared.passedOver);
  const prompts = reportSession(session, cwd, { all: true, sections: true }, reads).prompts.map((prompt) => ({
    ...prompt,
    sources: prompt.sources.map(({ rewrites, ...source }) => sourceIndex(source)),
    budgets: prompt.budgets.map(budgetIndex),
    passedOver: prompt.passedOver.map(passedOverIndex),
  }));
  const sent = shared.sources.flatMap(({ path, sections }) => (path && sections ? path : []));
  return {
    name: basename(tree.root),
    cwd: tree.show(cwd),
    lint,
    plan: optimizeSession(whole).result,
    prompts,
    ...shared,
    files: pageFilesOf(tree, sent, lint.findings),
  };
}
