import { compareText } from "../../base/collections.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Plugin } from "../../prompt/plugin.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { Launch, Server, Tool, ToolList } from "../../prompt/server.ts";
import { countTokens } from "../../tokens/count.ts";
import type { AgentContext } from "../shared/agent.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { commonLaunch, type Sent, serverProblems, serverSource, stringTable } from "../shared/mcp.ts";
import { consequence } from "../shared/problems.ts";
import type { CodexConfig } from "./config.ts";
import { CODEX, MCP, type Model, OTHER_MODEL, SIZES } from "./data.ts";
import { pluginServers } from "./plugin-servers.ts";
import type { ActivePlugin } from "./plugins.ts";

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

function sourceOf(context: AgentContext, model: Model, server: Server, entry: ConfigNode, plugin?: Plugin): Source {
  const name = `mcp__${sanitize(server.name)}`;
  const isEager = model === OTHER_MODEL || entry.get("omit_tools_from")?.strings?.includes("deferred");
  const table = plugin ? "the plugin's table, under " : "";
  const howToTrim = `List the tools that you use in ${table}mcp_servers.${server.name}.enabled_tools.`;
  return serverSource(context, { ...server, howToTrim, delivery: isEager ? "eager" : "none" }, (list) => {
    const summary = list.instructions?.trim().split("\n")[0]?.slice(0, MCP.summaryLength);
    if (!isEager) return { text: `- ${name}${summary ? `: ${summary}` : ""}\n` };
    const tools = filtered(entry, list);
    const sent = model.lacksCodeMode ? asNamespace(name, tools, list.instructions) : asDeclarations(name, tools);
    const notes = plugin ? tools.length * (SIZES.pluginToolNote + countTokens(plugin.name)) : 0;
    return {
      text: sent.text,
      wrapperTokens: (sent.wrapperTokens ?? 0) + notes,
      toolsNamed: tools.length,
      toolsDescribed: tools.filter(({ description }) => description || plugin).length,
    };
  });
}

const fillHeader: Server["expand"] = (text, env) => text.replace(/\$\{(\w+)\}$/, (_, variable) => env[variable] ?? "");

/** The config's own server wins a name, and then the first plugin's. */
export function loadServers(
  context: AgentContext,
  config: CodexConfig,
  plugins: readonly ActivePlugin[],
  model: Model,
): Loaded {
  const project = config.folders[0] ?? context.tree.root;
  const taken = new Set<string>();
  const load = ([name, entry]: [string, ConfigNode], active?: ActivePlugin): Loaded => {
    if (taken.has(name)) return {};
    const problems = serverProblems(CODEX, entry, (agents) =>
      active ? `is dropped by ${agents}` : consequence("stops", agents),
    );
    const launch = launchOf(entry);
    const isOn = launch && entry.get("enabled")?.boolean !== false && !(active && problems.length);
    if (isOn || !active) taken.add(name);
    if (!isOn) return { problems };
    const server: Server = { name, at: entry.place, launch, folder: project };
    if (launch.type !== "stdio") server.expand = fillHeader;
    else if (active?.isPortable) server.expand = (text) => text.replace(/\$\{PLUGIN_ROOT\}/g, () => active.plugin.root);
    if (active && (active.isPortable || entry.get("cwd"))) server.folder = active.plugin.root;
    const source = sourceOf(context, model, server, entry, active?.plugin);
    return { sources: [active ? { ...source, plugin: active.plugin } : source], problems };
  };
  return merged([
    ...(config.get("mcp_servers")?.entries ?? []).map((entry) => load(entry)),
    ...plugins.flatMap((active) => {
      const { entries, ...faults } = pluginServers(context.tree, active);
      return [faults, ...entries.map((entry) => load(entry, active))];
    }),
  ]);
}
