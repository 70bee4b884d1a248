import type { TextFile } from "../files/text-file.ts";
import type { ConfigNode } from "../parse/node.ts";

// Many programs have a server.json, a manifest.json or a list of "tools", so a name alone proves nothing.

export type ManifestKind = "server-json" | "mcpb" | "tools-list";

const REGISTRY_SCHEMA = /modelcontextprotocol[^"\s]{0,200}\/server\.(?:schema\.)?json/;
const ANSWER_KEYS = ["tools", "instructions", "nextCursor", "resultType", "ttlMs", "cacheScope", "_meta"];
const TOOL_KEYS = ["name", "title", "description", "outputSchema", "annotations", "icons", "_meta"];

const hasOnly = (node: ConfigNode, keys: readonly string[]): boolean =>
  node.type === "object" && node.entries.every(([key]) => keys.includes(key));

/** A cheap look that spares other JSON files the parser. */
export function mayBeManifest({ text }: TextFile): boolean {
  return /"(?:tools|inputSchema|input_schema|server|registryType|remotes)"/.test(text) || REGISTRY_SCHEMA.test(text);
}

/** The `result` of a JSON-RPC envelope, or the bare answer. */
export function answerIn(root: ConfigNode): ConfigNode {
  return (root.get("jsonrpc") && root.get("result")) ?? root;
}

const schemaOf = (tool: ConfigNode): ConfigNode | undefined => tool.get("inputSchema") ?? tool.get("input_schema");

/**
 * A list of tools in the shape of a `tools/list` answer, also where it is a bare array, as `jq .tools` leaves it, or
 * has `input_schema`, as Anthropic's API does. Where tools are expected, any array of objects is taken for them.
 */
export function asAnswer(root: ConfigNode, isExpected: boolean): ConfigNode | undefined {
  const answer = answerIn(root);
  const list = answer.type === "array" ? answer : answer.get("tools");
  const isTool = (item: ConfigNode): unknown =>
    isExpected ? item.type === "object" : item.get("name") && schemaOf(item);
  if (!list?.items.some(isTool)) return undefined;
  const tools = list.items.map((tool) => {
    const schema = schemaOf(tool);
    return schema ? tool.with(new Map([...tool.entries, ["inputSchema", schema]])) : tool;
  });
  return answer.with(new Map([...answer.entries, ["tools", list.with(tools)]]));
}

function isRegistryEntry(root: ConfigNode): boolean {
  const hasRemote = root.get("remotes")?.items.some((remote) => remote.get("type")?.string === "streamable-http");
  const hasPackage = root.get("packages")?.items.some((entry) => entry.get("registryType"));
  return REGISTRY_SCHEMA.test(root.get("$schema")?.string ?? "") || Boolean(hasRemote || hasPackage);
}

function isToolList(root: ConfigNode): boolean {
  const answer = answerIn(root);
  const tools = answer.get("tools");
  if (!tools) return false;
  if (answer !== root || tools.items.some((tool) => tool.get("inputSchema"))) return true;
  return tools.type === "array" && hasOnly(root, ANSWER_KEYS) && tools.items.every((tool) => hasOnly(tool, TOOL_KEYS));
}

export function kindOf(root: ConfigNode): ManifestKind | undefined {
  if ((root.get("manifest_version") ?? root.get("dxt_version")) && root.get("server")) return "mcpb";
  if (isRegistryEntry(root)) return "server-json";
  return isToolList(root) ? "tools-list" : undefined;
}

/** For a file that does not parse. */
export function kindByText({ text }: TextFile): ManifestKind | undefined {
  if (/"(?:manifest|dxt)_version"/.test(text) && /"(?:entry_point|mcp_config)"/.test(text)) return "mcpb";
  if (REGISTRY_SCHEMA.test(text) || text.includes('"registryType"')) return "server-json";
  return /"tools"|^\s*\[/.test(text) && /"input(?:Schema|_schema)"/.test(text) ? "tools-list" : undefined;
}
