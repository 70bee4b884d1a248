import { dirname } from "../../files/paths.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { CutDescription, Environment, Tool, ToolList } from "../../prompt/server.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { commonLaunch, type Sent, serverSource, stringTable } from "../shared/mcp.ts";
import { LIMITS } from "./data.ts";
import { expandVariables, findServers, manifestPaths, wireName } from "./mcp-config.ts";
import { withRoot } from "./plugins/configs.ts";
import type { ClaudePlugin } from "./plugins/plugin.ts";
import { pluginServers } from "./plugins/servers.ts";
import { oncePerPaths, type Setup } from "./setup.ts";

const MARKER_TOKENS = 5;
/** The heading over a server's instructions. */
const INSTRUCTIONS_TOKENS = 20;

function send({ config, allows }: Setup, server: string, list: ToolList, isAllEager: boolean): Sent {
  const limit = config.amount("CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH") ?? LIMITS.toolDescription;
  const cutDescriptions: CutDescription[] = [];
  const capped = (text: string, tool?: string): string => {
    if (text.length > limit) cutDescriptions.push({ tool, length: text.length, limit });
    return text.slice(0, limit);
  };
  const nameOf = (tool: Tool): string => `mcp__${wireName(server)}__${wireName(tool.name)}`;
  const isEager = (tool: Tool): boolean => isAllEager || tool._meta?.["anthropic/alwaysLoad"] === true;
  const definition = (tool: Tool): string =>
    JSON.stringify({
      name: nameOf(tool),
      description: capped(tool.description ?? "", tool.name),
      input_schema: tool.inputSchema,
    });
  const tools = list.tools.filter((tool) => allows(nameOf(tool)));
  const definitions = tools.filter(isEager).map(definition);
  const names = tools.filter((tool) => !isEager(tool)).map((tool) => `${nameOf(tool)}\n`);
  const instructions = list.instructions ? `## ${server}\n${capped(list.instructions)}\n` : "";
  return {
    text: definitions.join(",") + names.join("") + instructions,
    wrapperTokens: cutDescriptions.length * MARKER_TOKENS + (instructions ? INSTRUCTIONS_TOKENS : 0),
    delivery: isAllEager || definitions.length ? "eager" : "names",
    toolsNamed: tools.length,
    toolsDescribed: tools.filter((tool) => isEager(tool) && tool.description).length,
    cutDescriptions,
  };
}

/** A plugin's server starts in its user's project. An author has none but the plugin's own folder. */
function folderOf({ file }: ConfigNode, project: string, plugin: ClaudePlugin | undefined): string {
  if (plugin) return plugin.isAuthors ? plugin.root : project;
  return file.path.endsWith("/.mcp.json") ? dirname(file.path) : project;
}

function unsupportedIn(entry: ConfigNode): string[] {
  return entry.get("headersHelper")
    ? ["mcp snapshot does not run headersHelper. Put the header under headers, with its value in a variable."]
    : [];
}

function sourceOf(
  setup: Setup,
  project: string,
  name: string,
  entry: ConfigNode,
  isSearchOff: boolean,
  plugin?: ClaudePlugin,
): Source[] {
  const launch = commonLaunch((entry.get("type")?.string ?? "stdio") === "stdio" ? entry : entry.without("command"));
  if (!launch) return [];
  const alwaysLoads = entry.get("alwaysLoad")?.boolean === true;
  const isEager = isSearchOff || alwaysLoads;
  const denial = `list the tools that you do not need under permissions.deny, as mcp__${wireName(name)}__TOOL.`;
  const folder = folderOf(entry, project, plugin);
  const processEnv = { CLAUDE_PROJECT_DIR: folder, ...(plugin && { CLAUDE_PLUGIN_ROOT: plugin.root }) };
  const server = {
    name,
    at: entry.place,
    launch,
    folder,
    settingsEnv: stringTable(setup.config.get("env")),
    processEnv,
    unsupported: unsupportedIn(entry),
    expand: (text: string, env: Environment) =>
      plugin ? expandVariables(withRoot(text, plugin.root), { ...env, ...processEnv }) : expandVariables(text, env),
    delivery: isEager ? ("eager" as const) : ("names" as const),
    howToTrim: alwaysLoads ? `Remove alwaysLoad, or ${denial}` : `In the settings, ${denial}`,
  };
  return [serverSource(setup.context, server, (list) => send(setup, name, list, isEager))];
}

const buildServers = oncePerPaths((setup, [project = "", ...manifests]): [Loaded, Loaded] => {
  const { config, isInteractive } = setup;
  const { entries, ...faults } = findServers(setup, project, manifests);
  const sources = (isSearchOff: boolean): Source[] =>
    [...entries].flatMap(([name, entry]) => sourceOf(setup, project, name, entry, isSearchOff));
  const isApproved = (name: string): boolean =>
    Boolean(
      config.get("enableAllProjectMcpServers")?.boolean || config.get("enabledMcpjsonServers")?.strings?.includes(name),
    );
  const asks =
    isInteractive && [...entries].some(([name, { file }]) => manifests.includes(file.path) && !isApproved(name));
  const common = { ...faults, assumed: asks ? ["that you approve the servers in .mcp.json"] : [] };
  const all = (isSearchOff: boolean): Loaded =>
    merged([
      { ...common, sources: sources(isSearchOff) },
      ...pluginServers(setup, project, entries.values(), (name, entry, plugin) =>
        sourceOf(setup, project, name, entry, isSearchOff, plugin),
      ),
    ]);
  return [all(false), all(true)];
});

export function loadServers(setup: Setup, cwd: string): [withToolSearch: Loaded, without: Loaded] {
  return buildServers(setup, [setup.config.gitRoot ?? cwd, ...manifestPaths(setup, cwd)]);
}
