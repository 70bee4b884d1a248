import type { Use } from "../log.ts";
import { asRow, asRows, asText, type Row } from "../row.ts";

export type Used = Pick<Use, "kind" | "name" | "tool">;

const SKILL_FILE = /([^/\\]+)[/\\]SKILL\.md$/;
const SKILL_COMMAND = /\bUse the "([\w.:-]+)" skill for this request\./;
/** The model makes up a subagent's label. One that is more than a name could tell of the task. */
const PLAIN_NAME = /^[\w.-]{1,64}$/;

export function textOf({ content }: Row): string {
  return asText(content) ?? asText(asRows(content).find(({ type }) => type === "text")?.text) ?? "";
}

function callUse(tool: unknown, input: Row): Used | undefined {
  if (tool === "read") {
    const name = SKILL_FILE.exec(asText(input.path ?? input.file_path) ?? "")?.[1];
    return name ? { kind: "skill", name } : undefined;
  }
  if (tool === "sessions_spawn") {
    const name = [input.agentId, input.label].map(asText).find((text) => text && PLAIN_NAME.test(text));
    return { kind: "subagent", name: name ?? "unnamed" };
  }
  const [, server, name] = /^(.+?)__(.+)$/.exec(asText(tool) ?? "") ?? [];
  return server ? { kind: "mcp", name: server, tool: name } : undefined;
}

/** A result names the server as the config does. In the call it may be shortened, and old releases leave it out. */
function resultUse(result: Row): Used | undefined {
  const { mcpServer, mcpTool } = asRow(result.details);
  const name = asText(mcpServer);
  return name ? { kind: "mcp", name, tool: asText(mcpTool) } : undefined;
}

/** Each with the id of its call. A later one with the same id is the better account of that call. */
export function usesOf(message: Row): [call: unknown, used: Used | undefined][] {
  if (message.role === "assistant")
    return asRows(message.content)
      .filter(({ type }) => type === "toolCall")
      .map((call) => [call.id, callUse(call.name, asRow(call.arguments))]);
  if (message.role === "user") {
    const name = SKILL_COMMAND.exec(textOf(message))?.[1];
    return name ? [[message.timestamp, { kind: "skill", name }]] : [];
  }
  // Under tool search, the call is always `tool_call`, and this message tells what it ran.
  if (message.customType === "openclaw.nested-tool.v1") {
    const { toolCallId, toolName, input, result } = asRow(message.details);
    return [[toolCallId, resultUse(asRow(result)) ?? callUse(toolName, asRow(input))]];
  }
  return message.toolName === "tool_call" ? [] : [[message.toolCallId, resultUse(message)]];
}
