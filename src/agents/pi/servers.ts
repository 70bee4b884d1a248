import { oncePer } from "../../base/collections.ts";
import { child } from "../../files/paths.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { Server, ToolList } from "../../prompt/server.ts";
import type { Start } from "../declared/declaration.ts";
import { foreignKeys, type JsonKind, readLayers } from "../declared/json-layers.ts";
import { ignoredSetting, setKeyAt } from "../shared/ignored-settings.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { commonLaunch, type Sent, serverProblems, serverSource } from "../shared/mcp.ts";
import { builtinSource } from "../shared/sources.ts";
import { DIALECT, piFolders } from "./config.ts";
import { PI, SERVER_SUMMARY, SIZES } from "./data.ts";

const MCP: JsonKind = { dialect: DIALECT, check: (config) => foreignKeys(PI, config, { servers: "mcpServers" }) };
const OVERRIDABLE = ["enabled", "exposure", "toolExposure"];
const skipped = (agents: string): string => `is skipped by ${agents}`;

function entryProblems(name: string, entry: ConfigNode): Problem[] {
  if (/^[\w-]+$/.test(name)) return serverProblems(PI, entry, skipped);
  const message: Problem["message"] = (agents) => [`The entry for the MCP server "${name}" ${skipped(agents)}`];
  const remedy = { text: "Give it a name of letters, digits, hyphens and underscores only." };
  return [{ kind: "invalid-mcp-manifest", agent: PI, at: entry.place, subject: name, message, remedy }];
}

function stillOn(entry: ConfigNode): Problem[] {
  const disabled = entry.get("disabled");
  if (!disabled?.boolean || entry.get("enabled")) return [];
  const edits = [setKeyAt(disabled), { path: entry.file.path, key: [...entry.key, "enabled"], value: false }];
  const remedy = { text: 'Write "enabled": false in its place.', edits };
  return [ignoredSetting(PI, disabled, "The server stays on.", remedy)];
}

function readEntries(start: Start): Loaded & { entries: ConfigNode[] } {
  const paths = piFolders(start).map((folder) => child(folder, "mcp.json"));
  const read = readLayers(start, paths, MCP);
  const entries = new Map<string, ConfigNode>();
  const problems: Problem[] = [];
  for (const [name, written] of read.layers.flatMap((layer) => layer.get("mcpServers")?.entries ?? [])) {
    // A project may adjust a personal server, which we see only with the home folder.
    const isOverride = written.file.path === paths[1] && written.entries.every(([key]) => OVERRIDABLE.includes(key));
    const personal = entries.get(name);
    if (isOverride && written.type === "object" && !personal) continue;
    const entry = isOverride && personal ? written.with(new Map([...personal.entries, ...written.entries])) : written;
    const faults = entryProblems(name, entry);
    problems.push(...faults, ...stillOn(entry));
    if (faults.length === 0) entries.set(name, entry);
  }
  const enabled = [...entries.values()].filter((entry) => entry.get("enabled")?.boolean !== false);
  return { ...merged([read, { problems }]), entries: enabled };
}

const exposureAt = (node: ConfigNode | undefined): string => node?.string?.replace("-deferred", "") ?? "codemode";

function exposuresOf(entry: ConfigNode): string[] {
  return [entry.get("exposure"), ...(entry.get("toolExposure")?.entries.map(([, node]) => node) ?? [])].map(exposureAt);
}

/** Only `*` is special. The parts between stars are looked for in order, which cannot backtrack. */
function matchesStars(pattern: string, name: string): boolean {
  const [first = "", ...parts] = pattern.split("*");
  const last = parts.pop();
  if (last === undefined || !name.startsWith(first)) return false;
  let from = first.length;
  for (const part of parts) {
    const found = name.indexOf(part, from);
    if (found === -1) return false;
    from = found + part.length;
  }
  return name.slice(from).endsWith(last);
}

const namespaceOf = (entry: ConfigNode): string => `mcp__${String(entry.key.at(-1)).replaceAll("-", "_")}`;

function directTools(entry: ConfigNode, { tools }: ToolList): Sent {
  const byTool = entry.get("toolExposure");
  const direct = tools.filter(({ name }) => {
    const own = byTool?.get(name) ?? byTool?.entries.find(([pattern]) => matchesStars(pattern, name))?.[1];
    return exposureAt(own ?? entry.get("exposure")) === "direct";
  });
  const definitions = direct.map(({ name, description, inputSchema }) => ({
    name: `${namespaceOf(entry)}__${name}`.replace(/\W/g, "_"),
    description: description?.trim(),
    eager_input_streaming: true,
    input_schema: inputSchema,
  }));
  return {
    text: direct.length ? JSON.stringify(definitions).slice(1, -1) : "",
    toolsNamed: direct.length,
    toolsDescribed: direct.filter(({ description }) => description).length,
  };
}

function summaryLine(entry: ConfigNode): string {
  const lines = (entry.get("description")?.string ?? "").split("\n").map((line) => line.trim());
  const summary = lines.find((line) => line !== "" && !line.endsWith(":")) ?? "";
  return `- ${namespaceOf(entry)} ${summary.slice(0, SERVER_SUMMARY)}`.trimEnd();
}

const expand: Server["expand"] = (text, env) => text.replace(/\$\{(\w+)\}/g, (whole, name) => env[name] ?? whole);

export interface PiServers extends Loaded {
  /** The built-in tools that the servers switch on. */
  tools: string[];
  /** Servers with tools in the request, and servers that are only a line in the system prompt. */
  direct: Source[];
  summaries: Source[];
}

export const serversOf = oncePer((start: Start): PiServers => {
  const { entries, ...read } = readEntries(start);
  const exposures = entries.flatMap(exposuresOf);
  const [hasCodemode, hasSearch] = [exposures.includes("codemode"), exposures.includes("deferred")];
  const [head, line] = hasCodemode ? [SIZES.codemodeHead, SIZES.codemodeLine] : [SIZES.searchHead, SIZES.searchLine];
  const sources = entries.flatMap((entry) => {
    const launch = commonLaunch(entry);
    const own = exposuresOf(entry);
    if (!launch || own.every((exposure) => exposure === "hidden")) return [];
    const server = { name: String(entry.key.at(-1)), at: entry.place, launch, folder: start.cwd, expand };
    const howToTrim = 'Remove "exposure": "direct", or give it only to some tools under toolExposure.';
    return own.includes("direct")
      ? serverSource(start.context, { ...server, delivery: "eager", howToTrim }, (list) => directTools(entry, list))
      : serverSource(start.context, { ...server, delivery: "none" }, () => ({
          text: summaryLine(entry),
          wrapperTokens: line,
        }));
  });
  const summaries = sources.filter(({ server }) => server?.delivery === "none");
  return {
    ...read,
    tools: [...(hasCodemode ? ["codemode"] : []), ...(hasSearch ? ["tool_search"] : [])],
    direct: sources.filter((source) => !summaries.includes(source)),
    summaries: hasCodemode || hasSearch ? [builtinSource("MCP servers", head), ...summaries] : [],
  };
});
