import type { Use } from "../log.ts";
import { asRow, asRows, asText, type Row } from "../row.ts";

export type Used = Pick<Use, "kind" | "name" | "tool">;

function mcpUse(name: string): Used | undefined {
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(name) ?? [];
  return server ? { kind: "mcp", name: server, tool } : undefined;
}

function named(kind: Use["kind"], value: unknown): Used | undefined {
  const name = asText(value)?.replace(/^\//, "");
  return name ? { kind, name } : undefined;
}

/** What a content block of a reply uses. */
export function usedByBlock(block: Row): Used | undefined {
  if (block.type !== "tool_use") return undefined;
  const input = asRow(block.input);
  switch (block.name) {
    case "Skill":
      return named("skill", input.skill ?? input.command);
    case "Agent":
    case "Task":
      return named("subagent", input.subagent_type ?? "general-purpose");
    case "ListMcpResourcesTool":
    case "ReadMcpResourceTool":
      return named("mcp", input.server);
    default:
      return mcpUse(asText(block.name) ?? "");
  }
}

/** Whether a call of this tool can use something. */
export function mayUse(name: string): boolean {
  return usedByBlock({ type: "tool_use", name, input: { skill: name, server: name } }) !== undefined;
}

export function userText(row: Row): string {
  const { content } = asRow(row.message);
  return asText(content) ?? asText(asRows(content).findLast(({ type }) => type === "text")?.text) ?? "";
}

/** The command in a user's message, such as a skill typed as `/name`. */
export function usedByCommand(text: string): Used | undefined {
  const name = /^\s*(?:<command-message>[^<]*<\/command-message>\s*)?<command-name>\/?([^<\s]+)</.exec(text)?.[1];
  return name ? (mcpUse(name) ?? { kind: "skill", name }) : undefined;
}
