import { unique } from "../../base/collections.ts";
import { child } from "../../files/paths.ts";
import type { ToolList } from "../../prompt/server.ts";
import type { AgentContext } from "../shared/agent.ts";
import { readServers } from "../shared/editor-servers.ts";
import type { Loaded } from "../shared/loaded.ts";
import { type Sent, serverSource } from "../shared/mcp.ts";
import { CURSOR, MCP_FILE } from "./data.ts";

/** Cursor names the tools, and reads a definition when the model wants it. */
function namesOnly({ tools }: ToolList): Sent {
  return { text: tools.map(({ name }) => name).join("\n"), toolsNamed: tools.length };
}

export function loadServers(context: AgentContext): Loaded {
  const { home, root } = context.tree;
  const files = unique([home, root]).map((base) => ({ path: child(base, MCP_FILE), key: "mcpServers" as const }));
  const { servers, ...read } = readServers(CURSOR, context, files);
  const howToTrim = "Switch the server off in Cursor's settings.";
  return {
    ...read,
    sources: servers.map((server) => serverSource(context, { ...server, delivery: "names", howToTrim }, namesOnly)),
  };
}
