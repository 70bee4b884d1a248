import { cached, unique } from "../base/collections.ts";
import type { Session } from "../engine/session.ts";
import { basename, resolveWritten } from "../files/paths.ts";
import type { PageData } from "../findings/page-data.ts";
import type { BudgetDetail, SourceDetail } from "../findings/result.ts";
import { redactedLines, whereOf } from "../parse/secrets.ts";
import { reportSession } from "./report.ts";

/** Gives an item's index in `items`, adding it unless an equal one is there. */
function interning<Item>(items: Item[]): (item: Item) => number {
  const indexes = new Map<string, number>();
  return (item) => cached(indexes, JSON.stringify(item), () => items.push(item) - 1);
}

/** Every agent in every start folder, with the text of the files that they send. */
export function pageDataOf(session: Session, cwd: string, _options: unknown, reads?: readonly string[]): PageData {
  const { tree } = session;
  const sources: SourceDetail[] = [];
  const budgets: BudgetDetail[] = [];
  const [sourceIndex, budgetIndex] = [interning(sources), interning(budgets)];
  const prompts = reportSession(session, cwd, { all: true, sections: true }, reads).prompts.map(
    ({ passedOver, ...prompt }) => ({
      ...prompt,
      sources: prompt.sources.map(({ rewrites, ...source }) => sourceIndex(source)),
      budgets: prompt.budgets.map(budgetIndex),
    }),
  );
  // A config can hold a secret in a shape that we do not know, so its text stays out.
  const paths = unique(
    sources.flatMap(({ path, sections }) => (path && sections && whereOf(path) === "prose" ? path : [])),
  );
  const files = paths.flatMap((path): PageData["files"] => {
    const file = tree.read(resolveWritten(path, tree.root, tree.home));
    return file ? [[path, redactedLines(file)]] : [];
  });
  return { name: basename(tree.root), cwd: tree.show(cwd), prompts, sources, budgets, files };
}
