import { sum } from "../../../base/collections.ts";
import { ancestors, child } from "../../../files/paths.ts";
import type { PassedOver, Source } from "../../../prompt/prompt.ts";
import type { Server, Tool } from "../../../prompt/server.ts";
import { countTokens } from "../../../tokens/count.ts";
import { readServers, type ServerFile } from "../../shared/editor-servers.ts";
import type { Loaded } from "../../shared/loaded.ts";
import { serverSource } from "../../shared/mcp.ts";
import { builtinSource } from "../../shared/sources.ts";
import { COPILOT } from "../data.ts";
import { BUILTIN_TOOLS, type ModelSizes, SIZES, TOOL_SEARCH_ABOVE } from "./data.ts";
import type { PluginParts } from "./plugin-parts.ts";
import { type Start, shared } from "./start.ts";

const HOW_TO_TRIM = 'List the tools that you need under "tools" in the server\'s entry.';
const ROOT_VARIABLE = /\$\{(?:COPILOT_|CLAUDE_)?PLUGIN_ROOT\}/g;

/** `notice` goes into the first message, and the rest among the tools. */
type Servers = Loaded & { notice: Source[] };

function definitionOf(server: string, { name, description, inputSchema }: Tool): string {
  return JSON.stringify({ name: `${server.replace(/[^\w-]/g, "-")}-${name}`, description, input_schema: inputSchema });
}

function load(
  { context, settings }: Start,
  files: readonly ServerFile[],
  plugins: readonly PluginParts[],
  sizes: ModelSizes,
  isClaude: boolean,
): Servers {
  const { servers: all, entries, ...read } = readServers(COPILOT, context, files);
  const disabled = settings?.get("disabledMcpServers")?.strings ?? [];
  const servers = all
    .filter(({ name }) => !disabled.includes(name))
    .map((written) => {
      const plugin = plugins.find(({ servers: file }) => file?.path === written.at.path)?.plugin;
      const expand: Server["expand"] = (text, env) =>
        written.expand?.(
          text.replace(ROOT_VARIABLE, () => plugin?.root ?? ""),
          env,
        ) ?? text;
      const server = plugin ? { ...written, folder: plugin.root, expand } : written;
      const entry = entries.get(server.name);
      const allowed = entry?.get("tools")?.strings ?? ["*"];
      const offered = context.toolsOf(server)?.tools ?? [];
      const isAllowed = ({ name }: Tool): boolean => allowed.includes("*") || allowed.includes(name);
      const tools = offered.filter(isAllowed);
      return {
        server,
        plugin,
        tools,
        isAllowed,
        mayDefer: entry?.get("deferTools")?.string !== "never" && tools.length > 0,
      };
    });
  const total = BUILTIN_TOOLS + sum(servers, ({ tools }) => tools.length);
  const searches = sizes.hasToolSearch && total > TOOL_SEARCH_ABOVE && servers.some(({ mayDefer }) => mayDefer);
  const sources = servers.map(({ server, plugin, isAllowed, mayDefer }): Source => {
    const isDeferred = searches && mayDefer;
    const each = isDeferred ? SIZES.deferredTool : isClaude ? 0 : SIZES.openAiTool;

    const source = serverSource(context, { ...server, delivery: "eager", howToTrim: HOW_TO_TRIM }, (list) => {
      const tools = list.tools.filter(isAllowed);
      return {
        text: tools.map((tool) => definitionOf(server.name, tool)).join(","),
        wrapperTokens: each * tools.length,
        toolsNamed: tools.length,
        toolsDescribed: tools.filter(({ description }) => description).length,
      };
    });
    return { ...source, plugin };
  });
  const deferred = servers.flatMap(({ tools, mayDefer }) => (searches && mayDefer ? tools : []));
  const names = deferred.map(({ name }) => `\n- ${name}`).join("");
  const isTheirs = (path: string): boolean =>
    !context.installed && plugins.some(({ servers: file }) => file?.path === path);
  return {
    ...read,
    problems: read.problems.filter(({ at }) => !isTheirs(at.path)),
    sources: searches ? [...sources, builtinSource("tool search", SIZES.searchTool)] : sources,
    notice: searches ? [builtinSource("names of deferred tools", SIZES.searchNotice + countTokens(names))] : [],
    assumed: searches ? ["that deferred MCP tools count in full, as the request holds them"] : [],
  };
}

export function loadServers(
  start: Start,
  plugins: readonly PluginParts[],
  sizes: ModelSizes,
  isClaude: boolean,
): Servers {
  const { context, cwd, top, home, isTrusted } = start;
  const { tree } = context;
  const found = ancestors(cwd, top)
    .reverse()
    .map((folder) =>
      [".mcp.json", ".github/mcp.json"].map((name) => child(folder, name)).filter((path) => tree.isFile(path)),
    );
  const project = found.flatMap((paths) => paths.slice(0, 1));
  const files: ServerFile[] = [
    ...plugins.flatMap(({ servers }) => servers ?? []),
    { path: child(home, "mcp-config.json"), key: "mcpServers" },
    ...(isTrusted ? project : []).map(
      (path): ServerFile => ({ path, key: "mcpServers", isShared: path.endsWith("/.mcp.json"), mayBeBare: true }),
    ),
  ];
  const hidden = found.flatMap(([by, path]): PassedOver[] => {
    if (!by || !path || tree.read(by)?.text === tree.read(path)?.text) return [];
    const remedy = { text: `Move its servers into ${tree.show(by)}.` };
    return [{ path, reason: "shadowed", by, because: "a folder's .mcp.json is read in its place", remedy }];
  });
  const untrusted = (isTrusted ? [] : project).map(
    (path): PassedOver => ({ path, reason: "disabled", because: "this folder is not trusted", isNormal: true }),
  );
  const loaded = shared(context, ["servers", ...files.map(({ path }) => path)], () =>
    load(start, files, plugins, sizes, isClaude),
  );
  const assumesTrust = project.length > 0 && !tree.seesOutside;
  return {
    ...loaded,
    passedOver: [...hidden, ...untrusted],
    assumed: [...(loaded.assumed ?? []), ...(assumesTrust ? ["a trusted repository"] : [])],
  };
}
