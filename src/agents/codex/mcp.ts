import { compareText } from "../../base/collections.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { Launch, Server, Tool, ToolList } from "../../prompt/server.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { commonLaunch, type Sent, serverProblems, serverSource, stringTable } from "../shared/mcp.ts";
import { consequence } from "../shared/problems.ts";
import type { CodexConfig } from "./config.ts";
import { CODEX, MCP, type Model, OTHER_MODEL } from "./data.ts";

const strings = { type: "array", items: { type: "string" } };

export const SERVER_SCHEMA = {
  type: "object",
  properties: {
    command: { type: "string" },
    args: strings,
    env: { type: "object", additionalProperties: { type: "string" } },
    url: { type: "string" },
    enabled: { type: "boolean" },
    enabled_tools: strings,
    disabled_tools: strings,
  },
  if: { properties: { url: false } },
  // biome-ignore lint/suspicious/noThenProperty: a JSON Schema keyword
  then: { required: ["command"] },
};

const sanitize = (name: string): string => name.replace(/\W/g, "_");

/** Codex sends a schema's structure and descriptions, but no bounds, titles or defaults. */
function trimSchema(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(trimSchema);
  if (typeof schema !== "object" || schema === null) return schema;
  const kept = Object.entries(schema).flatMap(([key, value]) => {
    if (/^(?:type|description|enum|required|\$ref)$/.test(key)) return [[key, value]];
    if (/^(?:items|additionalProperties|anyOf|oneOf|allOf)$/.test(key)) return [[key, trimSchema(value)]];
    if (!/^(?:properties|\$defs|definitions)$/.test(key)) return [];
    return [[key, Object.fromEntries(Object.entries(value ?? {}).map(([name, inner]) => [name, trimSchema(inner)]))]];
  });
  return Object.fromEntries(kept);
}

/** Headers may name variables instead of holding values. */
function launchOf(entry: ConfigNode): Launch | undefined {
  const launch = commonLaunch(entry);
  if (!launch || launch.type === "stdio") return launch;
  const fromVariables = Object.entries(stringTable(entry.get("env_http_headers"))).map(([name, variable]) => [
    name,
    `\${${variable}}`,
  ]);
  const bearer = entry.get("bearer_token_env_var")?.string;
  const authorization = bearer && { Authorization: `Bearer \${${bearer}}` };
  return {
    ...launch,
    headers: { ...stringTable(entry.get("http_headers")), ...Object.fromEntries(fromVariables), ...authorization },
  };
}

function filtered(entry: ConfigNode, { tools }: ToolList): Tool[] {
  const [enabled, disabled] = [entry.get("enabled_tools")?.strings, entry.get("disabled_tools")?.strings];
  return tools
    .filter(({ name }) => (enabled?.includes(name) ?? true) && !disabled?.includes(name))
    .sort((a, b) => compareText(a.name, b.name));
}

function asNamespace(name: string, tools: readonly Tool[], instructions: string | undefined): Sent {
  const definitions = tools.map((tool) => ({
    type: "function",
    name: sanitize(tool.name),
    description: tool.description ?? "",
    strict: false,
    parameters: trimSchema({ properties: {}, ...tool.inputSchema }),
  }));
  const text = JSON.stringify({
    type: "namespace",
    name,
    description: instructions?.trim() ?? name,
    tools: definitions,
  });
  return { text: tools.length ? text : "", wrapperTokens: tools.length && MCP.namespaceTokens };
}

/** On a model that calls tools from code, each is declared in TypeScript, which is about as long as its schema. */
function asDeclarations(name: string, tools: readonly Tool[]): Sent {
  const declare = (tool: Tool): string[] => {
    const full = `${name}__${sanitize(tool.name)}`;
    return [full, tool.description ?? "", full, JSON.stringify(trimSchema(tool.inputSchema ?? {}))];
  };
  return { text: tools.flatMap(declare).join("\n"), wrapperTokens: tools.length * MCP.declarationTokens };
}

function sourceOf(context: AgentContext, model: Model, server: Server, entry: ConfigNode): Source {
  const name = `mcp__${sanitize(server.name)}`;
  const isEager = model === OTHER_MODEL || entry.get("omit_tools_from")?.strings?.includes("deferred");
  const howToTrim = `List the tools that you use in mcp_servers.${server.name}.enabled_tools.`;
  return serverSource(context, { ...server, howToTrim, delivery: isEager ? "eager" : "none" }, (list) => {
    const summary = list.instructions?.trim().split("\n")[0]?.slice(0, MCP.summaryLength);
    if (!isEager) return { text: `- ${name}${summary ? `: ${summary}` : ""}\n` };
    const tools = filtered(entry, list);
    const sent = model.lacksCodeMode ? asNamespace(name, tools, list.instructions) : asDeclarations(name, tools);
    return { ...sent, toolsNamed: tools.length, toolsDescribed: tools.filter(({ description }) => description).length };
  });
}

export function loadServers(context: AgentContext, config: CodexConfig, model: Model): Loaded {
  const entries = config.get("mcp_servers")?.entries ?? [];
  const sources = entries.flatMap(([name, entry]) => {
    const launch = launchOf(entry);
    if (!launch || entry.get("enabled")?.boolean === false) return [];
    const expand: Server["expand"] = (text, env) => text.replace(/\$\{(\w+)\}$/, (_, variable) => env[variable] ?? "");
    const server = { name, at: entry.place, launch, folder: config.folders[0] ?? context.tree.root };
    return sourceOf(context, model, launch.type === "stdio" ? server : { ...server, expand }, entry);
  });
  return {
    sources,
    problems: entries.flatMap(([, entry]) => serverProblems(CODEX, entry, (agents) => consequence("stops", agents))),
  };
}
