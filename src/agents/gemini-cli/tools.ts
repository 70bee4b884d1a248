import { sum } from "../../base/collections.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { GeminiConfig } from "./config.ts";
import { BUILTIN_TOOLS, type Family, OTHER_TOOL_NAMES } from "./data.ts";
import type { Extension } from "./extensions.ts";

type Tool = (typeof BUILTIN_TOOLS)[number];

/** The built-in tool that a name in a list of tools stands for. */
export function toolNamed(written: string): Tool | undefined {
  return BUILTIN_TOOLS.find(({ name, aliases }) => name === written || aliases.includes(written));
}

/** Whether a subagent's `tools` may hold this: a built-in tool, a discovered one, an MCP tool or a wildcard. */
export function isToolName(written: string): boolean {
  if (BUILTIN_TOOLS.some(({ name }) => name === written) || OTHER_TOOL_NAMES.includes(written)) return true;
  return /^(?:\*|mcp_\*|discovered_tool_.*|mcp_[a-zA-Z\d.:-]+_(?:\*|(?!_*$)[\w.:-]+))$/.test(written);
}

/** The size of the built-in tools, after the lists that take some away or approve them for a headless run. */
export function builtinTools(
  { mode }: AgentContext,
  config: GeminiConfig,
  family: Family,
  extensions: readonly Extension[],
): { tokens: number; delegates: boolean } {
  const isHeadless = mode === "headless";
  // An entry such as run_shell_command(git) lets the tool in, but does not take it out.
  const listedAt = (key: string): (Tool | undefined)[] | undefined =>
    config.get("tools", key)?.strings?.map((written) => toolNamed(written.replace(/\(.*/s, "")));
  const [core, allowed] = [listedAt("core"), listedAt("allowed")];
  const byExtensions = extensions.flatMap(({ manifest }) => manifest.get("excludeTools")?.strings ?? []);
  const excluded = [...config.gather("tools", "exclude"), ...byExtensions].map(toolNamed);
  const usual = BUILTIN_TOOLS.filter(({ needsApproval }) => !isHeadless || !needsApproval);
  const sent = BUILTIN_TOOLS.filter(
    (tool) =>
      !excluded.includes(tool) && (core ? core.includes(tool) : usual.includes(tool) || allowed?.includes(tool)),
  );
  const size = (tools: readonly Tool[]): number => sum(tools, ({ tokens }) => tokens);
  const rest = core ? 0 : family.tools[isHeadless ? "headless" : "interactive"] - size(usual);
  return { tokens: Math.max(0, rest + size(sent)), delegates: sent.some(({ name }) => name === "invoke_agent") };
}
