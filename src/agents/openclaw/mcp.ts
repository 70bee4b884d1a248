import { globMatcher, uncheckedPatterns } from "../../files/glob.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { Server, Tool } from "../../prompt/server.ts";
import type { AgentContext } from "../shared/agent.ts";
import { nodesAt } from "../shared/config-types.ts";
import type { Loaded } from "../shared/loaded.ts";
import { commonLaunch, type Sent, serverProblems, serverSource } from "../shared/mcp.ts";
import { consequence } from "../shared/problems.ts";
import { expandText, type OpenClawConfig } from "./config.ts";
import { MCP, NEWEST, OPENCLAW } from "./data.ts";
import { pluginsOf } from "./plugins.ts";
import type { Profile } from "./profiles.ts";
import type { Tools } from "./tools.ts";

function entriesOf({ written }: OpenClawConfig): [string, ConfigNode][] {
  return written?.get("mcp", "servers")?.entries ?? [];
}

export function serverEntryProblems(config: OpenClawConfig): Problem[] {
  return entriesOf(config).flatMap(([, entry]) =>
    serverProblems(OPENCLAW, entry, (agents) => consequence("stops", agents)),
  );
}

function passesFilter(entry: ConfigNode): (tool: Tool) => boolean {
  const [include = [], exclude = []] = ["include", "exclude"].map((key) => entry.get("toolFilter", key)?.strings);
  const [includes, excludes] = [globMatcher(include), globMatcher(exclude)];
  return ({ name }) => (include.length === 0 || includes(name)) && !excludes(name);
}

function fullName(server: string, tool: string): string {
  const safe = (name: string): string => name.trim().replace(/[^\w-]/g, "-");
  return `${safe(server).slice(0, MCP.serverNameLength)}__${safe(tool)}`.slice(0, MCP.nameLength);
}

/** Each definition, and a line in the prompt. The older version repeats the description there, and caps none. */
function sendWhole(tools: readonly Tool[], isNew: boolean): Sent {
  const limit = isNew ? MCP.descriptionLength : Number.POSITIVE_INFINITY;
  const texts = tools.map(({ name, description = "", inputSchema }) => {
    const kept = description.length > limit ? `${description.slice(0, limit)}...` : description;
    return `${JSON.stringify({ name, description: kept, input_schema: inputSchema })}\n- ${name}${isNew ? "" : `: ${kept}`}`;
  });
  return {
    text: texts.join("\n"),
    toolsNamed: tools.length,
    toolsDescribed: tools.filter(({ description }) => description).length,
    cutDescriptions: tools.flatMap(({ name, description = "" }) =>
      description.length > limit ? { tool: name, length: description.length, limit } : [],
    ),
  };
}

export function loadServers(context: AgentContext, profile: Profile, tools: Tools): Loaded {
  const { config, workspace } = profile;
  const isNew = config.release.recorded === NEWEST;
  const isEager = tools.surface === "direct" && tools.profile !== "minimal";
  const bundled = pluginsOf(context, profile).active.flatMap(({ plugin, servers }) =>
    servers.map(([name, entry]) => ({ name, entry, plugin })),
  );
  // The config's own entry replaces a plugin's of the same name.
  const entries = new Map([...bundled.map(({ name, entry }) => [name, entry] as const), ...entriesOf(config)]);
  const enabled = [...entries].filter(([, entry]) => entry.get("enabled")?.boolean !== false);
  const sources = enabled.flatMap(([name, entry], index) => {
    const launch = commonLaunch(entry);
    if (!launch) return [];
    const plugin = bundled.find((each) => each.entry === entry)?.plugin;
    const expand: Server["expand"] = (text, env) =>
      expandText(text, (variable) =>
        plugin && /^(?:CLAUDE_)?PLUGIN_ROOT$/.test(variable) ? plugin.root : env[variable],
      );
    const howToTrim = plugin
      ? "List the tools that you do not use in tools.deny."
      : `List the tools that you use in mcp.servers.${name}.toolFilter.include.`;
    const isWithheld = tools.surface === "direct" && !isEager;
    const server = { name, at: entry.place, launch, folder: plugin?.root ?? workspace, expand, howToTrim, isWithheld };
    const source = serverSource(context, { ...server, delivery: isEager ? "eager" : "none" }, (list) => {
      if (!isEager)
        return { text: "", wrapperTokens: tools.surface === "code" && index === 0 ? MCP.codeModeTokens : 0 };
      const named = list.tools
        .filter(passesFilter(entry))
        .map((tool) => (isNew ? { ...tool, name: fullName(name, tool.name) } : tool));
      return sendWhole(
        named.filter((tool) => tools.allowsServerTool(tool.name)),
        isNew,
      );
    });
    return plugin ? { ...source, plugin } : source;
  });
  const filters = isEager ? enabled.flatMap(([, entry]) => nodesAt(entry, "toolFilter.*.*")) : [];
  return { sources, unchecked: filters.flatMap(({ file, string = "" }) => uncheckedPatterns(file, [string])) };
}
