import { child } from "../../files/paths.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { Launch, ServerUse, ToolList } from "../../prompt/server.ts";
import { EDITOR_SERVER_SCHEMA, readServers } from "../shared/editor-servers.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { commonLaunch, type Sent, serverSource, stringTable } from "../shared/mcp.ts";
import type { Servers, Start } from "./declaration.ts";
import { foldersOf, shared } from "./start.ts";

/** What a server's tools come to in each kind of delivery. */
const SENT: Record<ServerUse["delivery"], (list: ToolList) => Sent> = {
  none: () => ({ text: "" }),
  names: ({ tools }) => ({ text: tools.map(({ name }) => name).join("\n"), toolsNamed: tools.length }),
  eager: ({ tools }) => ({
    text: tools
      .map(({ name, description, inputSchema }) => JSON.stringify({ name, description, parameters: inputSchema }))
      .join("\n"),
    toolsNamed: tools.length,
    toolsDescribed: tools.filter(({ description }) => description).length,
  }),
};

/** An entry's `serverUrl`, which some agents have in place of `url`. */
export function serverUrlLaunch(entry: ConfigNode): Launch | undefined {
  const url = entry.get("serverUrl")?.string;
  return url ? { type: "http", url, headers: stringTable(entry.get("headers")) } : undefined;
}

/** For an agent whose entries take `disabled` and `disabledTools`, and whose delivery is not documented. */
export const SWITCHABLE: Omit<Servers, "files"> = {
  delivery: (entry) => (entry.get("disabled")?.boolean ? undefined : "eager"),
  send: (list, entry) => {
    const disabled = entry.get("disabledTools")?.strings ?? [];
    return SENT.eager({ ...list, tools: list.tools.filter(({ name }) => !disabled.includes(name)) });
  },
  schema: {
    ...EDITOR_SERVER_SCHEMA,
    properties: {
      ...EDITOR_SERVER_SCHEMA.properties,
      serverUrl: { type: "string" },
      disabled: { type: "boolean" },
      disabledTools: { type: "array", items: { type: "string" } },
    },
    if: { anyOf: ["url", "serverUrl", "httpUrl"].map((key) => ({ required: [key] })) },
  },
  howToTrim: 'List the tools that you do not need under "disabledTools" in its entry.',
  assumed: ["that all MCP tools are sent in full"],
};

export function loadServers(start: Start, declared: Servers): Loaded {
  const { agent, context } = start;
  const places = declared.files.flatMap(({ in: folders, path, key = "mcpServers" }) =>
    foldersOf(folders, start).map((folder) => ({ path: child(folder, path), key, dialect: declared.dialect })),
  );
  const files = new Map(places.filter(({ path }) => context.tree.isFile(path)).map((file) => [file.path, file]));
  return shared(start, declared, [...files.keys()], () => {
    const problems: Problem[] = [];
    const { servers, entries, ...read } = readServers(agent, context, [...files.values()], (entry) => {
      problems.push(...(declared.check?.(entry, agent) ?? []));
      return (declared.launch ?? commonLaunch)(entry);
    });
    const sources = servers.flatMap((server) => {
      const entry = entries.get(server.name);
      const delivery = typeof declared.delivery === "string" ? declared.delivery : entry && declared.delivery(entry);
      if (!entry || !delivery) return [];
      const send = (list: ToolList): Sent => declared.send?.(list, entry) ?? SENT[delivery](list);
      return serverSource(context, { ...server, delivery, howToTrim: declared.howToTrim }, send);
    });
    return merged([read, { sources, problems, assumed: sources.length ? declared.assumed : [] }]);
  });
}
