import { groupBy, sum } from "../base/collections.ts";
import type { FileTree } from "../files/file-tree.ts";
import type { BilledSchedule, BilledSource } from "../findings/cost-result.ts";
import { cents, monthOf, sharesOf, totalOf } from "../prompt/month.ts";
import type { Prompt, Source } from "../prompt/prompt.ts";
import { baseSources } from "../prompt/totals.ts";
import { unattendedOf } from "../prompt/unattended.ts";
import type { Workload } from "../prompt/workload.ts";

/** The line of the bill that a source belongs to. */
function lineOf(
  tree: FileTree,
  { kind, path, name, listing, plugin }: Source,
): Pick<BilledSource, "kind" | "path" | "name"> {
  if (path === undefined) return { kind: "builtin", name: "built-in prompt and tools" };
  if (plugin) return { kind: "plugin", name: plugin.name };
  if (listing) return { kind, name: `${kind} listing` };
  return { kind, path: tree.show(path), name: kind === "mcp" ? name : undefined };
}

/** A month's dollars by file, listing and server, the dearest first. */
export function billedSources(tree: FileTree, prompt: Prompt, workload: Workload): BilledSource[] {
  const keyOf = (source: Source): string => JSON.stringify(lineOf(tree, source));
  const sent = groupBy(baseSources(prompt), keyOf);
  const month = monthOf(prompt, workload);
  const isPriced = month.unpriced.length === 0 || totalOf(month) > 0;
  const shares = sharesOf(prompt, workload).filter(({ source }) => source.tokens > 0);
  return [...groupBy(shares, ({ source }) => keyOf(source))]
    .map(([key, own]) => ({
      ...lineOf(tree, own[0].source),
      tokens: sum(sent.get(key) ?? [], ({ tokens }) => tokens),
      dollars: isPriced ? cents(sum(own, ({ dollars }) => dollars)) : null,
    }))
    .sort((a, b) => (b.dollars ?? 0) - (a.dollars ?? 0) || b.tokens - a.tokens);
}

export function billedSchedules(prompt: Prompt): BilledSchedule[] {
  return unattendedOf(prompt)
    .map(({ kind, name, model = null, runsPerMonth, sources, dollars, condition }) => ({
      kind,
      name,
      model,
      runs: Math.round(runsPerMonth * 10) / 10,
      tokens: sum(sources, ({ tokens }) => tokens),
      dollars: dollars ? cents(dollars.least) : null,
      mostDollars: dollars ? cents(dollars.most) : null,
      condition,
    }))
    .sort((a, b) => (b.dollars ?? 0) - (a.dollars ?? 0));
}
