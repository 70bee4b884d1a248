import { groupBy, maxBy, unique } from "../base/collections.ts";
import { count, dollars, list, number } from "../base/words.ts";
import type { PluginTable } from "../findings/page-data.ts";
import type { InstallSummary, PluginSummary } from "../findings/result.ts";
import { signed } from "./changes.ts";
import { code, table as markdownTable, text } from "./markdown-syntax.ts";
import { colorsOf, printable, type Terminal, table, wrap } from "./terminal.ts";

const growthOf = ({ tokens, previousTokens = tokens }: InstallSummary): number => tokens - previousTokens;
export const hasChanged = ({ agents }: PluginSummary): boolean => agents.some(growthOf);

/** A folder tells apart a pack, and two copies of one plugin. */
function nameOf({ kind, name, path }: PluginSummary, all: readonly PluginSummary[]): string {
  const isClear = kind === "plugin" && all.filter((other) => other.name === name).length === 1;
  return isClear || path === "." ? name : `${path}/`;
}

function cellOf(install: InstallSummary | undefined): string {
  if (!install) return "-";
  const growth = growthOf(install);
  return `${install.notCounted.length ? ">" : ""}${number(install.tokens)}${growth ? ` (${signed(growth)})` : ""}`;
}

/** With a base, the plugins that a change moves come first. */
export function pluginTable(plugins: readonly PluginSummary[], most: number): PluginTable {
  const agents = unique(plugins.flatMap((plugin) => plugin.agents.map(({ agentName }) => agentName)));
  const ordered = [...plugins.filter(hasChanged), ...plugins.filter((plugin) => !hasChanged(plugin))];
  const shown = ordered.slice(0, plugins.length > most + 1 ? most : undefined);
  const rows = shown.map((plugin) => {
    const dearest = maxBy(plugin.agents, (each) => each.dollars ?? -Infinity)?.dollars ?? null;
    const cells = agents.map((name) => cellOf(plugin.agents.find(({ agentName }) => agentName === name)));
    return [nameOf(plugin, plugins), ...cells, dearest === null ? "?" : dollars(Math.max(0, dearest))];
  });
  const hidden = plugins.length - shown.length;
  const uncounted = unique(shown.flatMap((plugin) => plugin.agents.flatMap(({ notCounted }) => notCounted)));
  // Agents have different words for a hook's output, and one example of it is enough.
  const kindOf = (words: string): string => (words.includes("hook") ? "hook" : words.replace(/\d[\d,]* |s\b/g, ""));
  const kinds = [...groupBy(uncounted, kindOf).values()].map(([first]) => first);
  const assumed = unique(shown.flatMap((plugin) => plugin.agents.flatMap((each) => each.assumed)));
  const legend = [
    "These are the tokens that each adds to every request of a user who installs it, and what they cost a month in the dearest agent.",
    kinds.length && `The mark > means that something is not counted, such as ${list(kinds.slice(0, 2), 2, "or")}.`,
    assumed.length && `Assumed: ${assumed.join("; ")}.`,
    hidden && `"agent-budget report" lists ${count(hidden, "smaller plugin")} too.`,
  ];
  return { header: ["Plugin", ...agents, "A month"], rows, legend: legend.filter(Boolean).join(" ") };
}

const figuresIn = (header: readonly string[]): number[] => header.map((_, index) => index).slice(1);

export function formatPlugins(plugins: readonly PluginSummary[], terminal: Terminal, most = Infinity): string[] {
  if (plugins.length === 0) return [];
  const { dim } = colorsOf(terminal);
  const { columns } = terminal;
  const { header, rows, legend } = pluginTable(plugins, most);
  const cells = [header.map(dim), ...rows.map((row) => row.map(printable))].map((row) => [...row, ""]);
  return [
    ...table(cells, { columns, indent: "", right: figuresIn(header) }),
    ...wrap(printable(legend), columns).map(dim),
  ];
}

/** With a base, only the plugins that the change moves. */
export function formatPluginsMarkdown(all: readonly PluginSummary[], most: number): string[] {
  const isCompared = all.some(({ agents }) => agents.some(({ previousTokens }) => previousTokens !== undefined));
  const plugins = isCompared ? all.filter(hasChanged) : all;
  if (plugins.length === 0) return all.length ? ["No plugin changes in size."] : [];
  const { header, rows, legend } = pluginTable(plugins, most);
  const cells = rows.map(([name = "", ...figures]) => [code(name), ...figures.map((each) => text(each))]);
  return [markdownTable([header, ...cells], figuresIn(header)), `<sub>${text(legend)}</sub>`];
}

/** "3 skills and 1 MCP server". */
export function describeParts(kinds: readonly string[]): string {
  const nouns: Record<string, string> = { mcp: "MCP server", instructions: "instruction file", other: "other part" };
  return list([...groupBy(kinds, (kind) => kind)].map(([kind, { length }]) => count(length, nouns[kind] ?? kind)));
}
