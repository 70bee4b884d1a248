import { oncePer } from "../../base/collections.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { Environment, ToolList } from "../../prompt/server.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { commonLaunch, type Sent, serverProblems, serverSource } from "../shared/mcp.ts";
import { builtinSource } from "../shared/sources.ts";
import type { ClawConfig } from "./config.ts";
import { CLAW_CODE, SIZES } from "./data.ts";

const HOW_TO_TRIM = "Start claw-code with --allowedTools; its config cannot filter tools.";

function expand(text: string, env: Environment): string {
  return text.replace(/^~|\$\{([^}]*)\}/g, (match, name?: string) =>
    name === undefined ? (env.HOME ?? match) : (env[name] ?? ""),
  );
}

function definitions(server: string, { tools }: ToolList): Sent {
  const defined = tools.map(({ name, description, inputSchema }) => ({
    name: `mcp__${server}__${name}`.replace(/[^\w-]/gu, "_"),
    description,
    input_schema: inputSchema ?? { type: "object", additionalProperties: true },
  }));
  const toolsDescribed = tools.filter(({ description }) => description).length;
  return {
    text: defined.map((tool) => JSON.stringify(tool)).join(),
    wrapperTokens: (tools.length - toolsDescribed) * SIZES.toolWithoutDescription,
    toolsNamed: tools.length,
    toolsDescribed,
  };
}

const problemsOf = oncePer((entry: ConfigNode): Problem[] => {
  const invalid = serverProblems(CLAW_CODE, entry, (agents) => `makes ${agents} drop that server`);
  if (invalid.length || entry.get("command")) return invalid;
  const name = String(entry.key.at(-1));
  return [
    {
      kind: "ignored-setting",
      agent: CLAW_CODE,
      at: entry.place,
      subject: name,
      message: (agents) => [
        `No tool of the MCP server "${name}" reaches ${agents}`,
        `Only servers with a command are started.`,
      ],
      remedy: { text: "Run it through a command that bridges it to stdio, or remove it." },
    },
  ];
});

/** A later file's entry replaces an earlier one whole. Every tool of a server is in every request. */
export function loadServers(context: AgentContext, { layers }: ClawConfig, folder: string): Loaded {
  const entries = [...new Map(layers.flatMap((layer) => layer.get("mcpServers")?.entries ?? []))];
  const sources = entries.flatMap(([name, entry]) => {
    const launch = commonLaunch(entry);
    if (!launch || problemsOf(entry).length) return [];
    const server = {
      name,
      at: entry.place,
      launch,
      folder,
      expand,
      delivery: "eager",
      howToTrim: HOW_TO_TRIM,
    } as const;
    return serverSource(context, server, (list) => definitions(name, list));
  });
  const problems = entries.flatMap(([, entry]) => problemsOf(entry));
  return {
    sources: sources.length ? [...sources, builtinSource("MCP helper tools", SIZES.mcpWrappers)] : [],
    problems,
  };
}
