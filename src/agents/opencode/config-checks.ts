import { type ConfigNode, keyName } from "../../parse/node.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import { type ExpectedType, either, nodesAt, typeProblems, type ValueType } from "../shared/config-types.ts";
import { serverProblems } from "../shared/mcp.ts";
import { misnamedAgentKeys, misnamedKeys } from "./config-keys.ts";
import { AGENT_TYPES, COMMAND_TYPES, configTypes, PLAIN_PERMISSIONS } from "./config-schema.ts";
import { OPENCODE } from "./data.ts";
import { hasPlaceholder } from "./placeholders.ts";

const ACTIONS = ["allow", "ask", "deny"];

const FILLED_IN: ValueType = { words: "a placeholder", holds: ({ string = "" }) => hasPlaceholder(string) };

const STRINGS = { type: "object", additionalProperties: { type: "string" } };

/** An entry with `enabled` passes as a switch for a lower layer's server, whatever else it holds. */
export const SERVER_SCHEMA = {
  type: "object",
  if: { required: ["enabled"], properties: { enabled: { type: "boolean" } } },
  else: {
    required: ["type"],
    properties: {
      type: { enum: ["local", "remote"] },
      enabled: { type: "boolean" },
      timeout: { anyOf: [{ type: "integer", minimum: 1 }, { type: "object" }] },
    },
    allOf: [
      {
        if: { not: { required: ["type"], properties: { type: { const: "local" } } } },
        else: {
          required: ["command"],
          properties: {
            command: { type: "array", items: { type: "string" } },
            environment: STRINGS,
            cwd: { type: "string" },
          },
        },
      },
      {
        if: { not: { required: ["type"], properties: { type: { const: "remote" } } } },
        else: {
          required: ["url"],
          properties: {
            url: { type: "string" },
            headers: STRINGS,
            oauth: { anyOf: [{ type: "object" }, { const: false }] },
          },
        },
      },
    ],
  },
};

export function ignored(node: ConfigNode, why: string, text: string, maxSeverity?: Problem["maxSeverity"]): Problem {
  const subject = keyName(node.key);
  const message: Message = (agents) => [`${subject} has no effect in ${agents}`, why];
  return { kind: "ignored-setting", agent: OPENCODE, at: node.place, subject, message, remedy: { text }, maxSeverity };
}

export function fatal(node: ConfigNode, fault: string, text: string): Problem {
  const message: Message = (agents) => [`${fault}, which stops ${agents} from starting`];
  return {
    kind: "invalid-config",
    agent: OPENCODE,
    at: node.place,
    subject: keyName(node.key),
    message,
    remedy: { text },
  };
}

/** `depth` is how many tables may still nest: one of tools, and in it one of patterns. */
function badActions(rule: ConfigNode, depth: number): Problem[] {
  const depthUnder = (key: string): number => (PLAIN_PERMISSIONS.includes(key) ? 0 : depth - 1);
  if (rule.type === "object" && depth > 0)
    return rule.entries.flatMap(([key, inner]) => badActions(inner, depthUnder(key)));
  if (rule.string !== undefined && (ACTIONS.includes(rule.string) || hasPlaceholder(rule.string))) return [];
  return [fatal(rule, `${keyName(rule.key)} is not an action`, 'Make it "allow", "ask" or "deny".')];
}

/** What the top level and an agent share. */
function checkPermissions(owner: ConfigNode): Problem[] {
  const switches = owner.get("tools")?.type === "object" ? { "tools.*": "boolean" as const } : undefined;
  const isCovered = owner.get("permission", "edit") !== undefined;
  return [
    ...typeProblems(OPENCODE, owner, switches ?? {}, "stops"),
    ...nodesAt(owner, "permission").flatMap((rules) => badActions(rules, 2)),
    ...nodesAt(owner, "permission.write")
      .filter((node) => node.string !== "allow" && node.string !== owner.get("permission", "edit")?.string)
      .map((node) =>
        ignored(
          node,
          'The key "edit" governs the write tool too.',
          'Put the rule under "edit".',
          isCovered ? "info" : undefined,
        ),
      ),
  ];
}

/** A placeholder is filled in before the schema sees it, so a text with one may be any text. */
function wrongTypes(node: ConfigNode, types: Record<string, ExpectedType>): Problem[] {
  const lenient = Object.entries(types).map(([key, type]) => [
    key,
    typeof type === "string" ? type : either(type, FILLED_IN),
  ]);
  return typeProblems(OPENCODE, node, Object.fromEntries(lenient), "stops");
}

export function checkAgent(agent: ConfigNode): Problem[] {
  if (agent.type !== "object")
    return [fatal(agent, `${keyName(agent.key)} is not a table`, "Put the agent's settings between { and }.")];
  return [...wrongTypes(agent, AGENT_TYPES), ...checkPermissions(agent), ...misnamedAgentKeys(agent)];
}

export function checkCommand(command: ConfigNode): Problem[] {
  return wrongTypes(command, COMMAND_TYPES);
}

/** One file, as it is written and after translation. */
export function checkFile(written: ConfigNode, config: ConfigNode): Problem[] {
  if (config.type !== "object")
    return [fatal(config, "This file holds no object", "Put the settings between { and }.")];
  const plurals = ["permissions", "agent.*.permissions", "agents.*.permissions", "mode.*.permissions"];
  // A bad entry under a newer spelling is dropped, not fatal.
  const isOlder = ({ key }: ConfigNode): boolean => key[0] !== "agents" && key.length === 2;
  return [
    ...wrongTypes(config, configTypes()),
    ...nodesAt(config, "command.*").flatMap(checkCommand),
    ...misnamedKeys(config),
    ...checkPermissions(config),
    ...["agent", "mode"]
      .flatMap((key) => config.get(key)?.entries ?? [])
      .map(([, agent]) => agent)
      .filter(isOlder)
      .flatMap(checkAgent),
    ...(config.get("mcp")?.entries ?? [])
      .filter(([, server]) => isOlder(server) && !hasPlaceholder(server.get("type")?.string ?? ""))
      .flatMap(([, server]) => serverProblems(OPENCODE, server, (agents) => `stops ${agents} from starting`)),
    ...plurals
      .flatMap((key) => nodesAt(written, key))
      .map((node) =>
        fatal(node, 'The key "permissions" belongs to a later format', 'Write these rules under "permission".'),
      ),
    ...nodesAt(config, "mcpServers")
      .filter(({ entries }) => entries.length > 0)
      .map((node) =>
        ignored(
          node,
          "None of these servers is started.",
          'Move them under "mcp", each with a "type" of "local" or "remote".',
        ),
      ),
    ...nodesAt(config, "compaction.model").map((node) =>
      ignored(node, "It does not choose the model that writes summaries.", "Set agent.compaction.model instead."),
    ),
  ];
}
