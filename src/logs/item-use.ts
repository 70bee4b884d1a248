import { compareText, groupBy, maxBy, sum, unique } from "../base/collections.ts";
import { basename, dirname, isWithin } from "../files/paths.ts";
import type { Dollars, UnusedItem, UsageResult, UsedItem } from "../findings/usage-result.ts";
import type { Source, SourceKind } from "../prompt/prompt.ts";
import type { Use } from "./log.ts";
import { tidy } from "./pricing.ts";

/** What one agent and profile with requests in the repository is set up with. */
export interface Offer {
  agent: string;
  sources: readonly Source[];
  /** What one o200k token of its base prompt cost over all those requests. */
  dollarsPerToken: Dollars;
}

interface Item {
  kind: Use["kind"];
  name: string;
  path: string;
  source: Source;
  offer: Offer;
}

/** A use, under the name that the set-up gives the thing. */
interface Call {
  kind: Use["kind"];
  name: string;
  tool?: string;
}

const KINDS: Partial<Record<SourceKind, Use["kind"]>> = {
  skill: "skill",
  command: "skill",
  subagent: "subagent",
  mcp: "mcp",
};

/** Agents rewrite a name to fit a tool's, each in its own way. The length stays the same. */
const folded = (name: string): string => name.replace(/[^a-z\d\u0080-\uFFFF]/gi, "_").toLowerCase();
const keyOf = ({ kind, name }: Call): string => `${kind} ${folded(name)}`;

function itemsOf(offer: Offer): Item[] {
  return offer.sources.flatMap((source) => {
    const { name, path } = source;
    const kind = KINDS[source.kind];
    return kind && name && path ? { kind, name, path, source, offer } : [];
  });
}

/** A skill that is read as a file goes by its folder, and a plugin's may or may not have the plugin in front. */
function findListed(name: string, items: readonly Item[]): Item | undefined {
  const bare = (text: string): string => folded(text.replace(/^.*:/, ""));
  return (
    items.find((item) => folded(item.name) === folded(name)) ??
    items.find(({ path }) => basename(path) === "SKILL.md" && basename(dirname(path)) === name) ??
    items.find((item) => item.name.includes(":") !== name.includes(":") && bare(item.name) === bare(name))
  );
}

function serverCall({ name, tool }: Use, servers: readonly Item[]): Call | undefined {
  const exact = name === undefined ? undefined : servers.find((server) => folded(server.name) === folded(name));
  if (exact) return { kind: "mcp", name: exact.name, tool };
  // A server's name may hold the separator, so the longest that fits is the one.
  const whole = name === undefined ? (tool ?? "") : `${name}__${tool}`;
  const fitting = servers.filter((server) => folded(whole).startsWith(`${folded(server.name)}_`));
  const server = maxBy(fitting, (each) => each.name.length);
  if (server) return { kind: "mcp", name: server.name, tool: whole.slice(server.name.length).replace(/^__?/, "") };
  return name === undefined ? undefined : { kind: "mcp", name, tool };
}

/** Undefined for what is built into the agent. */
function callOf(use: Use, all: readonly Item[]): Call | undefined {
  const { agent, kind, name } = use;
  const items = all.filter((item) => item.kind === kind && item.offer.agent === agent);
  if (kind === "mcp") return serverCall(use, items);
  if (name === undefined) return undefined;
  // Where no file defines a subagent, the agent names each one as it starts it.
  const found = findListed(name, items) ?? (kind === "subagent" && items.length === 0 ? { name } : undefined);
  return found && { kind, name: found.name };
}

type Counted = Call & { calls: number };

function callsOf(uses: readonly Use[], items: readonly Item[]): Counted[] {
  const alike = groupBy(uses, ({ agent, kind, name, tool }) => `${agent}\0${kind}\0${name}\0${tool}`);
  return [...alike.values()].flatMap((same) => {
    const call = callOf(same[0], items);
    return call ? { ...call, calls: same.length } : [];
  });
}

function usedOf(calls: readonly Counted[], kind: Use["kind"], nameOf = ({ name }: Call) => name): UsedItem[] {
  const ofKind = calls.filter((call) => call.kind === kind);
  return [...groupBy(ofKind, nameOf)]
    .map(([name, own]) => ({ name, calls: sum(own, (call) => call.calls) }))
    .sort((a, b) => compareText(a.name, b.name));
}

const isSent = ({ source: { load, status } }: Item): boolean => load === "start" && status !== "skipped";
const isSized = ({ source }: Item): boolean => source.server?.isMeasured !== false;

function describeUnused(same: readonly [Item, ...Item[]], isUsedElsewhere: boolean): UnusedItem {
  const sized = same.filter(isSized);
  const priced = sized.filter(({ offer }) => offer.dollarsPerToken !== null);
  const dollars = sum(priced, ({ source, offer }) => source.tokens * Number(offer.dollarsPerToken));
  const { name, path, source } = maxBy(sized, (item) => item.source.tokens) ?? same[0];
  return {
    name,
    tokens: sized.length ? source.tokens : null,
    dollars: priced.length ? tidy(dollars) : null,
    path,
    plugin: source.plugin?.name,
    agents: unique(same.map(({ offer }) => offer.agent)),
    isUsedElsewhere,
  };
}

/** What one agent used counts as used for all, since they may share its file. */
export function judgeItems(
  offers: readonly Offer[],
  uses: { here: readonly Use[]; elsewhere: readonly Use[] },
  root: string,
): Pick<UsageResult, "used" | "unused"> {
  const items = offers.flatMap(itemsOf);
  const calls = callsOf(uses.here, items);
  const usedHere = new Set(calls.map(keyOf));
  const usedElsewhere = new Set(callsOf(uses.elsewhere, items).map(keyOf));
  const idle = items.filter((item) => isSent(item) && !usedHere.has(keyOf(item)));
  const unusedOf = (kind: Use["kind"]): UnusedItem[] =>
    [...groupBy(idle, keyOf)]
      .filter(([, same]) => same[0].kind === kind)
      .map(([key, same]) => describeUnused(same, usedElsewhere.has(key) && !isWithin(same[0].path, root)))
      .sort((a, b) => compareText(a.name, b.name));
  const toolCalls = calls.filter(({ tool }) => tool);
  return {
    used: {
      skills: usedOf(calls, "skill"),
      mcpServers: usedOf(calls, "mcp"),
      mcpTools: usedOf(toolCalls, "mcp", ({ name, tool }) => `${name}/${tool}`),
      subagents: usedOf(calls, "subagent"),
    },
    unused: { skills: unusedOf("skill"), mcpServers: unusedOf("mcp"), subagents: unusedOf("subagent") },
  };
}
