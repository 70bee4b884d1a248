import type { ValidateFunction } from "ajv";
import { lazyLibrary } from "../../base/built.ts";
import type { ConfigNode } from "../../parse/node.ts";
import { checkSchema } from "../../parse/schema-check.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import type { AgentName, Source } from "../../prompt/prompt.ts";
import type { Launch, Server, ServerUse, Tool, ToolList } from "../../prompt/server.ts";
import { countTokens } from "../../tokens/count.ts";
import type { AgentContext } from "./agent.ts";

/** A table of strings, such as `env` or `headers`. */
export function stringTable(node: ConfigNode | undefined): Record<string, string> {
  return Object.fromEntries(node?.entries.map(([key, { value }]) => [key, String(value)]) ?? []);
}

/** Reads the spelling that most agents share: `command`, `args`, `env` and `cwd`, or `url` and `headers`. */
export function commonLaunch(entry: ConfigNode): Launch | undefined {
  const [command, url] = [entry.get("command")?.string, entry.get("url")?.string];
  if (command) {
    const args = entry.get("args")?.strings ?? [];
    return { type: "stdio", command, args, env: stringTable(entry.get("env")), cwd: entry.get("cwd")?.string };
  }
  const isSse = (entry.get("type") ?? entry.get("transport"))?.string === "sse";
  return url ? { type: isSse ? "sse" : "http", url, headers: stringTable(entry.get("headers")) } : undefined;
}

/** Holds one server's entry to the agent's `serverSchema`. `effect` says what a bad entry does, given the agents' names. */
export function serverProblems(agent: AgentName, entry: ConfigNode, effect: (agents: string) => string): Problem[] {
  const name = String(entry.key.at(-1));
  const [fault] = checkSchema(lazyLibrary<ValidateFunction>(`${agent.id}-server-validator`)(), entry);
  if (!fault) return [];
  const message: Message = (agents) => [`The entry for the MCP server "${name}" ${effect(agents)}`];
  return [
    {
      kind: "invalid-mcp-manifest",
      agent,
      at: fault.at,
      subject: name,
      message,
      remedy: { text: `Correct it: ${fault.message}` },
    },
  ];
}

/** What of a server is in a request. */
export interface Sent
  extends Partial<Pick<ServerUse, "toolsNamed" | "toolsDescribed" | "cutDescriptions" | "delivery">> {
  /** Names, definitions as compact JSON, and instructions, as they arrive. */
  text: string;
  wrapperTokens?: number;
}

const NO_TOOLS: ToolList = { tools: [] };

/** A server in a request. `send` is given its saved tool list, or an empty one when there is none. */
export function serverSource(
  context: AgentContext,
  server: Server & Pick<ServerUse, "delivery" | "isWithheld" | "howToTrim">,
  send: (list: ToolList) => Sent,
): Source {
  const saved = context.toolsOf(server);
  const { text, wrapperTokens = 0, ...sent } = send(saved ?? NO_TOOLS);
  const tokensOf = (list: ToolList): number => {
    const { text, wrapperTokens = 0 } = send(list);
    return countTokens(text) + wrapperTokens;
  };
  const use = {
    toolsNamed: 0,
    toolsDescribed: 0,
    cutDescriptions: [],
    ...server,
    ...sent,
    isMeasured: saved !== undefined,
    offered: saved,
    tokensOfTool: (tool: Tool) => tokensOf({ tools: [tool] }) - tokensOf(NO_TOOLS),
  };
  return {
    kind: "mcp",
    load: "start",
    status: use.cutDescriptions.length ? "truncated" : "full",
    path: server.at.path,
    name: server.name,
    text,
    tokens: countTokens(text) + wrapperTokens,
    sentLines: [],
    server: use,
  };
}
