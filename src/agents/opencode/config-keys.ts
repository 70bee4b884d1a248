import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import { nodesAt } from "../shared/config-types.ts";
import { ignoredSetting } from "../shared/ignored-settings.ts";
import { type KeyNames, misnamedIn } from "../shared/misnamed-keys.ts";
import { AGENT_TYPES, configTypes } from "./config-schema.ts";
import { OPENCODE } from "./data.ts";

/** By the dotted key of a table: how its keys get misnamed. */
const TABLES: Record<string, KeyNames> = {
  compaction: {
    known: ["auto", "prune", "reserved", "tail_turns", "preserve_recent_tokens"],
    foreign: { enabled: "auto", reserveTokens: "reserved" },
  },
  tool_output: { known: ["max_lines", "max_bytes"] },
  skills: { known: ["paths", "urls"], foreign: { path: "paths", dirs: "paths", directories: "paths" } },
  "provider.*": { known: [], foreign: { apiKey: "options.apiKey", baseURL: "options.baseURL" } },
  "provider.*.options": { known: ["apiKey", "baseURL"] },
  "provider.*.models.*": {
    known: ["limit"],
    foreign: {
      limits: "limit",
      contextWindow: "limit.context",
      contextLength: "limit.context",
      maxTokens: "limit.output",
    },
  },
};
const SERVERS = new Map<string | undefined, KeyNames>([
  ["local", { known: ["environment"], foreign: { env: "environment" } }],
  ["remote", { known: ["headers"], foreign: { http_headers: "headers" } }],
]);
const FOREIGN_KEYS = {
  autoCompact: "compaction.auto",
  contextPaths: "instructions",
  instruction: "instructions",
  mcp_servers: "mcp",
  plugins: "plugin",
  providers: "provider",
  rules: "instructions",
};

/** Other agents take a program and its arguments apart. */
function lostArguments(server: ConfigNode): Problem[] {
  const args = server.get("args");
  if (!args?.items.length || server.get("command")?.items.length !== 1) return [];
  return [
    ignoredSetting(OPENCODE, args, "The server starts without them.", {
      text: 'Add them to the list under "command".',
    }),
  ];
}

/** The keys that are right but for their name or place. */
export function misnamedKeys(config: ConfigNode): Problem[] {
  const known = Object.keys(configTypes()).filter((key) => !key.includes("."));
  return [
    // mcpServers has a finding of its own, since its entries must change too.
    ...misnamedIn(OPENCODE, config.without("mcpServers"), { known, foreign: FOREIGN_KEYS }),
    ...Object.entries(TABLES).flatMap(([key, names]) =>
      nodesAt(config, key).flatMap((table) => misnamedIn(OPENCODE, table, names)),
    ),
    ...nodesAt(config, "mcp.*").flatMap((server) => [
      ...misnamedIn(OPENCODE, server, SERVERS.get(server.get("type")?.string) ?? { known: [] }),
      ...lostArguments(server),
    ]),
  ];
}

/** An agent's unknown keys go to the provider as options, so only those that are plainly for OpenCode count. */
export function misnamedAgentKeys(agent: ConfigNode): Problem[] {
  return misnamedIn(OPENCODE, agent, {
    known: Object.keys(AGENT_TYPES).filter((key) => key !== "top_p"),
    foreign: {
      "allowed-tools": "permission",
      disabled: "disable",
      disallowedTools: "permission",
      maxTurns: "steps",
      system: "prompt",
      systemPrompt: "prompt",
    },
  });
}
