import { cached, oncePer } from "../../base/collections.ts";
import type { TextFile } from "../../files/text-file.ts";
import { type JsonDialect, parseJson } from "../../parse/json.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { AgentName } from "../../prompt/prompt.ts";
import { readAll } from "../shared/file-lists.ts";
import { ignoredSetting } from "../shared/ignored-settings.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { unparsed } from "../shared/problems.ts";
import { rewriting } from "../shared/text-edits.ts";
import type { Start } from "./declaration.ts";

export type Layers = Loaded & { layers: ConfigNode[] };

/** One kind of JSON config. The agent starts without a file that does not parse. */
export interface JsonKind {
  dialect: JsonDialect;
  check?: (config: ConfigNode) => Problem[];
}

const readsOf = oncePer((_: JsonKind) => new WeakMap<TextFile, Layers>());

function readLayer(agent: AgentName, file: TextFile, kind: JsonKind): Layers {
  return cached(readsOf(kind), file, () => {
    if (file.text.trim() === "") return { layers: [] };
    const { node, fault } = parseJson(file, kind.dialect);
    if (fault) return { ...unparsed(agent, fault, "JSON", "discards"), layers: [] };
    return { layers: [node], problems: kind.check?.(node) };
  });
}

/** The files that exist and parse, in the order given. */
export function readLayers({ agent, context }: Start, paths: readonly string[], kind: JsonKind): Layers {
  const read = readAll(context.tree, paths).map((file) => readLayer(agent, file, kind));
  return { ...merged(read), layers: read.flatMap(({ layers }) => layers) };
}

/** Keys that are spelt as another agent spells them, given this agent's word for each. */
export function foreignKeys(agent: AgentName, node: ConfigNode, ownWords: Readonly<Record<string, string>>): Problem[] {
  return Object.entries(ownWords).flatMap(([foreign, own]) => {
    const written = node.get(foreign);
    if (!written || node.get(own)) return [];
    const edits = rewriting(written.file, written.place, foreign, own);
    return ignoredSetting(agent, written, `The key is "${own}".`, { text: `Rename "${foreign}" to "${own}".`, edits });
  });
}

/** MCP servers in a settings file, where the agent does not look for them. */
export function serversInSettings(agent: AgentName, settings: ConfigNode): Problem[] {
  const servers = settings.get("mcpServers");
  const remedy = { text: 'Move "mcpServers" to a file named mcp.json in the same folder.' };
  return servers?.entries.length
    ? [ignoredSetting(agent, servers, "Servers are read only from mcp.json.", remedy)]
    : [];
}
