import { oncePer } from "../../base/collections.ts";
import { ancestors, child } from "../../files/paths.ts";
import { type TextFile, topOf } from "../../files/text-file.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import type { Environment } from "../../prompt/server.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { serverProblems } from "../shared/mcp.ts";
import { type Layer, parseConfig } from "./config.ts";
import { ignoredSetting } from "./config-checks.ts";
import { misnamedServerKeys } from "./config-keys.ts";
import { CLAUDE_CODE } from "./data.ts";
import type { Setup } from "./setup.ts";

const TEXT = { type: "string" };
const TEXT_TABLE = { type: "object", additionalProperties: TEXT };
const REMOTE_TYPES = ["http", "streamable-http", "sse", "ws"];

export const SERVER_SCHEMA = {
  type: "object",
  properties: {
    type: { enum: ["stdio", ...REMOTE_TYPES, "sdk"] },
    command: { ...TEXT, minLength: 1 },
    timeout: { type: "integer", minimum: 1 },
    alwaysLoad: { type: "boolean" },
    oauth: { type: "object" },
    args: { type: "array", items: TEXT },
    env: TEXT_TABLE,
    url: TEXT,
    headers: TEXT_TABLE,
  },
  // Each pair reads: unless the first holds, the second must.
  allOf: [
    { if: { anyOf: [{ required: ["command"] }, { not: { required: ["url"] } }] }, else: { required: ["type"] } },
    { if: { required: ["type"], properties: { type: { not: { const: "stdio" } } } }, else: { required: ["command"] } },
    { if: { properties: { type: { not: { enum: REMOTE_TYPES } } } }, else: { required: ["url"] } },
  ],
};

/** Fills in `${NAME}` and `${NAME:-default}`. */
export function expandVariables(text: string, env: Environment): string {
  return text.replace(
    /\$\{(\w+)(?::-([^}]*))?\}/g,
    (whole, name: string, fallback?: string) => env[name] ?? fallback ?? whole,
  );
}

const parseManifest = oncePer((file: TextFile): Layer => {
  const layer = parseConfig(file);
  if (!layer.node?.without("$schema").entries.length || layer.node.get("mcpServers")) return layer;
  const problem: Problem = {
    kind: "invalid-config",
    agent: CLAUDE_CODE,
    at: topOf(file.path),
    message: (agents) => [`Without the key mcpServers, no server in this file starts in ${agents}`],
    remedy: { text: 'Put the servers under "mcpServers".' },
    // Other programs keep a file of this name in a format of their own.
    maxSeverity: "warning",
  };
  return { problems: [problem] };
});

export const faultsOf = oncePer((entry: ConfigNode) =>
  serverProblems(CLAUDE_CODE, entry, (agents) => `is invalid, so the server never starts in ${agents}`),
);

function stillEnabled(name: string, entry: ConfigNode): Problem[] {
  const flag = entry.get("disabled");
  if (!flag?.boolean) return [];
  const orList = entry.file.path.endsWith("/.mcp.json")
    ? ", or name it under disabledMcpjsonServers in .claude/settings.json"
    : "";
  const message: Message = (agents) => [`"disabled" does not stop the MCP server "${name}" in ${agents}`];
  return [ignoredSetting(flag, message, { text: `Remove the entry${orList}.` })];
}

/** Each `.mcp.json` from the top of the disk down to the working directory. */
export function manifestPaths({ context }: Setup, cwd: string): string[] {
  const paths = ancestors(cwd).map((folder) => child(folder, ".mcp.json"));
  return paths.filter((path) => context.tree.isFile(path)).reverse();
}

/** A server's name as it stands in a tool's. */
export function wireName(name: string): string {
  return name.replace(/[^\w-]/g, "_");
}

/** The servers that start, by name. The project's beat the user's, and the user's for this project beat both. */
export function findServers(
  { context, config, allows }: Setup,
  project: string,
  manifests: readonly string[],
): Loaded & { entries: Map<string, ConfigNode> } {
  const layers = manifests.flatMap((path) => context.tree.read(path) ?? []).map(parseManifest);
  const local = config.state?.get("projects", project);
  const serversIn = (node?: ConfigNode): [string, ConfigNode][] => node?.get("mcpServers")?.entries ?? [];
  const refused = [config.merged, local].flatMap((node) => node?.get("disabledMcpjsonServers")?.strings ?? []);
  const switchedOff = local?.get("disabledMcpServers")?.strings ?? [];
  const wanted = [
    ...serversIn(config.state),
    ...layers.flatMap(({ node }) => serversIn(node)).filter(([name]) => !refused.includes(name)),
    ...serversIn(local),
  ].filter(([name]) => !switchedOff.includes(name) && allows(`mcp__${wireName(name)}`));
  const entries = new Map(wanted.filter(([, entry]) => faultsOf(entry).length === 0));
  const problems = [
    ...wanted.flatMap(([, entry]) => faultsOf(entry)),
    ...[...entries.values()].flatMap(misnamedServerKeys),
    ...[...entries].flatMap(([name, entry]) => stillEnabled(name, entry)),
  ];
  return { ...merged([...layers, { problems }]), entries };
}
