import type { Use } from "../log.ts";
import { asRow, asRows, asText, type Row } from "../row.ts";

/** `key` is the same in each row and file that tells of this use. A skill has none: it counts once a turn. */
export interface Used extends Pick<Use, "kind" | "name" | "tool"> {
  key?: string;
}

export const SKILL_FILE = "SKILL.md";
const SHELLS: ReadonlySet<unknown> = new Set(["exec", "exec_command", "shell", "shell_command"]);

/** Codex has no tool for skills: the model reads a skill's file in the shell. The skill is named after its folder. */
function skillsReadBy(command: unknown, cwd?: unknown): Used[] {
  const text = [command].flat().filter(asText).join(" ");
  if (!text.includes(SKILL_FILE) || text.includes("*** Begin Patch")) return [];
  return text.split(/[\s"'`;|&()=,]+/).flatMap((word) => {
    const parts = word.split(/[\\/]+/).filter((part) => part && part !== ".");
    if (parts.at(-1) !== SKILL_FILE) return [];
    const name = parts.at(-2) ?? asText(cwd)?.split(/[\\/]/).findLast(Boolean);
    return name && /^[\p{L}\p{N}][\p{L}\p{N}_.:@-]*$/u.test(name) ? { kind: "skill" as const, name } : [];
  });
}

function mcpUse({ server, tool }: Row, id: unknown): Used[] {
  return asText(server) ? [{ kind: "mcp", name: asText(server), tool: asText(tool), key: asText(id) }] : [];
}

/** A configured subagent has a role. Any other is known by the name of its task. */
export function subagentUse({ agent_role, agent_path }: Row, thread: unknown): Used[] {
  const name = asText(agent_role) ?? asText(agent_path)?.split("/").at(-1);
  return name ? [{ kind: "subagent", name, key: asText(thread) }] : [];
}

/** What the payload of an event or of a response item uses. */
export function usedBy(payload: Row): Used[] {
  switch (payload.type) {
    case "item_completed":
      return usedBy(asRow(payload.item));
    case "McpToolCall":
      return mcpUse(payload, payload.id);
    case "mcp_tool_call_end":
      return mcpUse(asRow(payload.invocation), payload.call_id);
    case "SubAgentActivity":
    case "sub_agent_activity":
      return payload.kind === "started" ? subagentUse(payload, payload.agent_thread_id) : [];
    case "CommandExecution":
    case "exec_command_end":
      return skillsReadBy([payload.command, asRows(payload.parsed_cmd).map(({ path }) => path)].flat(), payload.cwd);
    case "function_call":
    case "custom_tool_call":
      return SHELLS.has(payload.name) ? skillsReadBy(payload.arguments ?? payload.input) : [];
    case "local_shell_call":
      return skillsReadBy(asRow(payload.action).command);
    case "message":
      return asRows(payload.role === "user" && payload.content).flatMap(({ text }) => {
        const name = /^<skill>\s*<name>([^<\n]+)</.exec(asText(text) ?? "")?.[1];
        return name ? { kind: "skill" as const, name } : [];
      });
    default:
      return [];
  }
}
