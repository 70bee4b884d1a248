import { child } from "../../files/paths.ts";
import type { ServerUse, ToolList } from "../../prompt/server.ts";
import { readServers } from "../shared/editor-servers.ts";
import type { Loaded } from "../shared/loaded.ts";
import { type Sent, serverSource } from "../shared/mcp.ts";
import type { Servers, Start } from "./declaration.ts";
import { foldersOf, shared } from "./start.ts";

/** What a server's tools come to in each kind of delivery. */
export const SENT: Record<ServerUse["delivery"], (list: ToolList) => Sent> = {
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

export function loadServers(start: Start, declared: Servers): Loaded {
  const { agent, context } = start;
  const places = declared.files.flatMap(({ in: folders, path, key = "mcpServers" }) =>
    foldersOf(folders, start).map((folder) => ({ path: child(folder, path), key, dialect: declared.dialect })),
  );
  const files = new Map(places.filter(({ path }) => context.tree.isFile(path)).map((file) => [file.path, file]));
  return shared(start, declared, [...files.keys()], () => {
    const { servers, entries, ...read } = readServers(agent, context, [...files.values()], declared.launch);
    const sources = servers.flatMap((server) => {
      const entry = entries.get(server.name);
      const delivery = typeof declared.delivery === "string" ? declared.delivery : entry && declared.delivery(entry);
      if (!entry || !delivery) return [];
      const send = (list: ToolList): Sent => declared.send?.(list, entry) ?? SENT[delivery](list);
      return serverSource(context, { ...server, delivery, howToTrim: declared.howToTrim }, send);
    });
    return { ...read, sources };
  });
}
