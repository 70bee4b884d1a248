import { type ConfigNode, keyName } from "../../parse/node.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import { type ExpectedType, nodesAt, typeProblems } from "../shared/config-types.ts";
import { serverProblems } from "../shared/mcp.ts";
import { OPENCODE } from "./data.ts";
import { hasPlaceholder } from "./placeholders.ts";

const ACTIONS = ["allow", "ask", "deny"];

const TYPES: Record<string, ExpectedType> = {
  model: "string",
  small_model: "string",
  default_agent: "string",
  instructions: "strings",
  tools: "object",
  agent: "object",
  mcp: "object",
  provider: "object",
  skills: "object",
  "skills.paths": "strings",
  "skills.urls": "strings",
  compaction: "object",
  "compaction.auto": "boolean",
  "compaction.prune": "boolean",
  "compaction.reserved": "count",
  "compaction.preserve_recent_tokens": "count",
  "compaction.tail_turns": "count",
  "tool_output.max_lines": "positive",
  "tool_output.max_bytes": "positive",
};

const AGENT_TYPES: Record<string, ExpectedType> = {
  model: "string",
  variant: "string",
  prompt: "string",
  description: "string",
  mode: ["subagent", "primary", "all"],
  tools: "object",
  disable: "boolean",
  hidden: "boolean",
  temperature: "number",
  steps: "positive",
};

const STRINGS = { type: "object", additionalProperties: { type: "string" } };

/** An entry with `enabled` passes as a switch for a lower layer's server, whatever else it holds. */
export const SERVER_SCHEMA = {
  type: "object",
  if: { required: ["enabled"], properties: { enabled: { type: "boolean" } } },
  else: {
    required: ["type"],
    properties: { type: { enum: ["local", "remote"] }, enabled: { type: "boolean" } },
    allOf: [
      {
        if: { not: { required: ["type"], properties: { type: { const: "local" } } } },
        else: {
          required: ["command"],
          properties: { command: { type: "array", items: { type: "string" } }, environment: STRINGS },
        },
      },
      {
        if: { not: { required: ["type"], properties: { type: { const: "remote" } } } },
        else: { required: ["url"], properties: { url: { type: "string" }, headers: STRINGS } },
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

function badActions(rule: ConfigNode): Problem[] {
  if (rule.type === "object") return rule.entries.flatMap(([, inner]) => badActions(inner));
  if (rule.string !== undefined && (ACTIONS.includes(rule.string) || hasPlaceholder(rule.string))) return [];
  return [fatal(rule, `${keyName(rule.key)} is not an action`, 'Make it "allow", "ask" or "deny".')];
}

/** What the top level and an agent share. */
function checkPermissions(owner: ConfigNode): Problem[] {
  const switches = owner.get("tools")?.type === "object" ? { "tools.*": "boolean" as const } : undefined;
  const isCovered = owner.get("permission", "edit") !== undefined;
  return [
    ...typeProblems(OPENCODE, owner, switches ?? {}, "stops"),
    ...nodesAt(owner, "permission").flatMap(badActions),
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

export function checkAgent(agent: ConfigNode): Problem[] {
  const known = hasPlaceholder(agent.get("mode")?.string ?? "") ? agent.without("mode") : agent;
  return [...typeProblems(OPENCODE, known, AGENT_TYPES, "stops"), ...checkPermissions(agent)];
}

/** One file, as it is written and after translation. */
export function checkFile(written: ConfigNode, config: ConfigNode): Problem[] {
  if (config.type !== "object")
    return [fatal(config, "This file holds no object", "Put the settings between { and }.")];
  const plurals = ["permissions", "agent.*.permissions", "agents.*.permissions", "mode.*.permissions"];
  // A bad entry under a newer spelling is dropped, not fatal.
  const isOlder = ({ key }: ConfigNode): boolean => key[0] !== "agents" && key.length === 2;
  return [
    ...typeProblems(OPENCODE, config, TYPES, "stops"),
    ...checkPermissions(config),
    ...nodesAt(config, "agent.*").filter(isOlder).flatMap(checkAgent),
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
