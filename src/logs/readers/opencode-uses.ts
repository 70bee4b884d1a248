import { basename } from "../../files/paths.ts";
import type { Use } from "../log.ts";
import { asRow, asRows, asText, type Row } from "../row.ts";

export type Used = Pick<Use, "kind" | "name" | "tool">;

/** An MCP tool is `<server>_<tool>`, and these built-in ones look the same. */
const BUILT_IN = /^(?:apply_patch|plan_(?:enter|exit))$/;
const RESOURCE_TOOL = /^(?:list|read)_mcp_resource/;
const SKILL_COMMAND = /^Base directory for this skill: (.+)$/m;

function named(kind: Use["kind"], value: unknown): Used[] {
  const name = asText(value);
  return name ? [{ kind, name }] : [];
}

/** In code mode, one script makes the calls, each as `<server>.<tool>`. */
function scriptUses(state: Row): Used[] {
  return asRows(asRow(state.metadata).toolCalls).flatMap((call) => {
    const [, name, tool] = /^([\w-]+)\.(.+)$/.exec(asText(call.tool) ?? "") ?? [];
    return name ? { kind: "mcp", name, tool } : [];
  });
}

/** Of a part of a reply. The second name of each pair is that of version 2. */
export function toolUses(part: Row): Used[] {
  const tool = asText(part.tool ?? part.name);
  if (part.type !== "tool" || !tool) return [];
  const state = asRow(part.state);
  const input = asRow(state.input);
  if (tool === "skill") return named("skill", input.name ?? input.id);
  if (tool === "task" || tool === "subagent") return named("subagent", input.subagent_type ?? input.agent);
  if (tool === "execute") return scriptUses(state);
  if (RESOURCE_TOOL.test(tool)) return named("mcp", input.server);
  return tool.includes("_") && !BUILT_IN.test(tool) ? [{ kind: "mcp", tool }] : [];
}

/** Of a part of a user's message. A skill that is run as a command makes no call. */
export function commandUses(part: Row): Used[] {
  const folder = SKILL_COMMAND.exec(asText(part.text) ?? "")?.[1];
  return named("skill", folder && basename(folder.trim()));
}
