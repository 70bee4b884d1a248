import { type Group, groupBy, maxBy, oncePer, sum } from "../../src/base/collections.ts";
import { list, number } from "../../src/base/words.ts";
import { type Place, topOf } from "../../src/files/text-file.ts";
import type { RuleContext } from "../../src/findings/rule.ts";
import { describePlugin } from "../../src/prompt/plugin.ts";
import type { Prompt, Source } from "../../src/prompt/prompt.ts";
import type { Setting } from "../../src/prompt/settings.ts";
import { baseSources } from "../../src/prompt/totals.ts";

export type FileSource = Source & { path: string };

export function hasPath(source: Source): source is FileSource {
  return source.path !== undefined;
}

/** Each item once, with the prompts that share it. Start folders share most of what they send. */
export function promptsByItem<Item>(
  prompts: readonly Prompt[],
  itemsOf: (prompt: Prompt) => Iterable<Item>,
): Map<Item, Group<Prompt>> {
  const holders = new Map<Item, Group<Prompt>>();
  for (const prompt of prompts) {
    for (const item of itemsOf(prompt)) {
      const group = holders.get(item);
      if (group) group.push(prompt);
      else holders.set(item, [prompt]);
    }
  }
  return holders;
}

/** Every source once, with the prompts that share it. Many rules go through these. */
export const allSources = oncePer((prompts: readonly Prompt[]) => promptsByItem(prompts, ({ sources }) => sources));

/** The sources that pass a test, each once, with the prompts that share it. */
export function sourcesWhere(
  prompts: readonly Prompt[],
  passes: (source: Source) => unknown,
): Map<Source, Group<Prompt>> {
  const found = new Map<Source, Group<Prompt>>();
  allSources(prompts).forEach((holders, source) => {
    if (passes(source)) found.set(source, holders);
  });
  return found;
}

/** " when started in pkg/api", or nothing for the root. */
export function whenStarted({ root, show }: RuleContext, { cwd, installed }: Prompt): string {
  if (installed) return ` with only the ${describePlugin(installed)} installed`;
  return cwd === root ? "" : ` when started in ${show(cwd)}`;
}

export function largestSource(prompt: Prompt): FileSource | undefined {
  return maxBy(baseSources(prompt).filter(hasPath), ({ tokens }) => tokens);
}

/** A sentence that names the user's biggest contributions to a prompt. */
export function largestParts({ show }: RuleContext, sources: readonly Source[]): string {
  const sizes = new Map<string, number>();
  for (const [key, group] of groupBy(sources.filter(hasPath), (source) => (source.listing ? source.kind : source))) {
    const [{ kind, path, name }] = group;
    const label =
      typeof key === "string" ? `the ${kind} listing` : kind === "mcp" ? `the MCP server ${name}` : show(path);
    sizes.set(label, (sizes.get(label) ?? 0) + sum(group, ({ tokens }) => tokens));
  }
  const parts = [...sizes].filter(([, tokens]) => tokens > 0).sort((a, b) => b[1] - a[1]);
  if (parts.length === 0) return "All of it is the agent's own.";
  return `The largest ${parts.length > 1 ? "parts are" : "part is"} ${list(parts.slice(0, 3).map(([label, tokens]) => `${label} (${number(tokens)})`))}.`;
}

/** Where a setting is or would go, else the agent's first file. */
export function placeOfSetting(prompt: Prompt, setting: Pick<Setting<unknown>, "at">): Place {
  const files = prompt.sources.filter(hasPath);
  return setting.at ?? topOf((files.find(({ kind }) => kind === "instructions") ?? files[0])?.path ?? prompt.cwd);
}
