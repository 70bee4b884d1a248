import { maxBy, sum } from "../../../base/collections.ts";
import { count } from "../../../base/words.ts";
import { child } from "../../../files/paths.ts";
import type { Message, Problem } from "../../../prompt/problem.ts";
import type { ServerUse, ToolList } from "../../../prompt/server.ts";
import type { AgentContext } from "../../shared/agent.ts";
import { readServers } from "../../shared/editor-servers.ts";
import type { Loaded } from "../../shared/loaded.ts";
import { type Sent, serverSource } from "../../shared/mcp.ts";
import { COPILOT, MAX_TOOLS, MCP_FILE } from "../data.ts";

const HOW_TO_TRIM = "Deselect tools in the chat's tool picker, or name the ones you need in a custom agent's tools.";

function definitions({ tools }: ToolList): Sent {
  const sent = tools.map(({ name, description, inputSchema }) =>
    JSON.stringify({ name, description, parameters: inputSchema }),
  );
  return {
    text: sent.join("\n"),
    toolsNamed: tools.length,
    toolsDescribed: tools.filter((tool) => tool.description).length,
  };
}

function tooManyTools(uses: readonly ServerUse[]): Problem[] {
  const total = sum(uses, ({ toolsNamed }) => toolsNamed);
  const largest = maxBy(uses, ({ toolsNamed }) => toolsNamed);
  if (!largest || total <= MAX_TOOLS) return [];
  const message: Message = (agents) => [
    `The MCP servers offer ${count(total, "tool")}, and a request from ${agents} holds ${MAX_TOOLS}`,
    `This one has ${largest.toolsNamed}. VS Code may group the rest, or ask you to turn some off.`,
  ];
  return [
    {
      kind: "invalid-config",
      agent: COPILOT,
      at: largest.at,
      subject: "tools",
      message,
      remedy: { text: HOW_TO_TRIM },
    },
  ];
}

export function loadServers(context: AgentContext): Loaded {
  const { home, root } = context.tree;
  const { servers, problems, unchecked } = readServers(COPILOT, context, [
    { path: child(home, ".copilot/mcp-config.json"), key: "mcpServers" },
    { path: child(root, ".mcp.json"), key: "mcpServers", isShared: true },
    { path: child(root, MCP_FILE), key: "servers" },
  ]);
  const sources = servers.map((server) =>
    serverSource(context, { ...server, delivery: "eager", howToTrim: HOW_TO_TRIM }, definitions),
  );
  return {
    sources,
    unchecked,
    problems: [...problems, ...tooManyTools(sources.flatMap(({ server }) => server ?? []))],
    assumed: servers.length ? ["that all MCP tools are sent in full"] : [],
  };
}
