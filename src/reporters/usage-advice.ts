import { groupBy, unique } from "../base/collections.ts";
import { count, list } from "../base/words.ts";
import type { BreakCause, Dollars, UnusedItem, UsageResult } from "../findings/usage-result.ts";
import { colorsOf, printable, type Terminal, table } from "./terminal.ts";
import { dollarsOf, money } from "./usage-words.ts";

const MOST_CHANGES = 4;
const MOST_NAMED = 3;

const ITEM_KINDS = { skills: "skill", subagents: "subagent", mcpServers: "MCP server" } as const;

interface Change {
  dollars: Dollars;
  text: string;
}

/** A compaction is meant to break the cache, and an unknown cause gives nothing to act on. */
const BREAK_ADVICE: Partial<Record<BreakCause, string>> = {
  model: "came from switching models in a session. Choose the model before you start.",
  idle: "came after a pause. Compact before you leave a long session, or start a new one when you return.",
  prefix: "came from a change of tools or instructions in a session. Change them between sessions.",
};

const UNATTENDED_ADVICE: Record<string, string> = {
  heartbeat: 'went to heartbeats. Make them rarer; "agent-budget lint --user" names the settings.',
  job: "went to scheduled jobs. Run them less often, or on a cheaper model.",
};

function breakChanges({ breaks }: UsageResult): Change[] {
  // An unattended request has advice of its own, whose figure holds its breaks.
  const attended = breaks.filter(({ kind }) => !UNATTENDED_ADVICE[kind]);
  return [...groupBy(attended, ({ cause }) => cause)].flatMap(([cause, own]) => {
    const advice = BREAK_ADVICE[cause];
    return advice ? { dollars: dollarsOf(own), text: `${count(own.length, "cache break")} ${advice}` } : [];
  });
}

function unattendedChanges({ breakdowns }: UsageResult): Change[] {
  return breakdowns.kind.flatMap(({ key, requests, dollars }) => {
    const advice = UNATTENDED_ADVICE[key ?? ""];
    return advice ? { dollars, text: `${count(requests, "request")} ${advice}` } : [];
  });
}

export function unusedItems({ unused }: UsageResult): (UnusedItem & { kind: string })[] {
  return Object.entries(ITEM_KINDS)
    .flatMap(([key, kind]) => unused[key as keyof typeof unused].map((item) => ({ ...item, kind })))
    .sort((a, b) => (b.dollars ?? 0) - (a.dollars ?? 0) || (b.tokens ?? 0) - (a.tokens ?? 0));
}

function unusedChanges(result: UsageResult): Change[] {
  const items = unusedItems(result).filter(({ tokens, isUsedElsewhere }) => tokens !== 0 && !isUsedElsewhere);
  if (items.length === 0) return [];
  const kinds = [...groupBy(items, ({ kind }) => kind)].map(([kind, { length }]) => count(length, kind));
  const names = list(
    items.map(({ name }) => name),
    MOST_NAMED,
  );
  const [verb, which] = items.length > 1 ? ["were", "those that you do not need"] : ["was", "it if you do not need it"];
  const unsized = items.filter(({ tokens }) => tokens === null).length;
  const caveat = unsized ? ` The figure leaves out ${count(unsized, "server")} of unknown size.` : "";
  const plugins = unique(items.flatMap(({ plugin }) => plugin ?? []));
  const ofPlugins = plugins.length
    ? ` A plugin's parts go only with the whole plugin: ${list(plugins, MOST_NAMED)}.`
    : "";
  const text = `${list(kinds)} ${verb} never used here: ${names}. Remove ${which}.${ofPlugins}${caveat}`;
  return [{ dollars: dollarsOf(items), text }];
}

/** What the user can do something about, by what it cost. */
export function formatAdvice(result: UsageResult, terminal: Terminal): string[] {
  const { bold, dim, yellow } = colorsOf(terminal);
  const changes = [...breakChanges(result), ...unattendedChanges(result), ...unusedChanges(result)]
    .sort((a, b) => (b.dollars ?? -1) - (a.dollars ?? -1))
    .slice(0, MOST_CHANGES);
  const rows = changes.map(({ dollars, text }) => [
    dollars === null ? dim("?") : yellow(money(dollars)),
    printable(text),
  ]);
  return rows.length
    ? [bold("What to change, by what it cost"), ...table(rows, { columns: terminal.columns, indent: "  ", right: [0] })]
    : [];
}
