import { compareText, sum } from "../../base/collections.ts";
import type { Source } from "../../prompt/prompt.ts";
import { builtinSource, listedSource } from "../shared/sources.ts";
import type { ActiveAgent, Model, Role } from "./active-agent.ts";
import { BUILTIN_AGENTS, SIZES, TOOLSETS, type Toolset } from "./data.ts";
import { textOf } from "./placeholders.ts";

export function toolsetOf({ id, provider }: Model): Toolset {
  if (id.includes("gpt-") && !/gpt-4|oss/.test(id)) return TOOLSETS.patching;
  if (id.includes("claude")) return TOOLSETS.claude;
  if (id.includes("gemini")) return TOOLSETS.gemini;
  return provider === "anthropic" ? TOOLSETS.anthropic : TOOLSETS.openai;
}

function subagentSource({ config }: ActiveAgent, { name, node }: Role): Source[] {
  const written = node?.get("description");
  const builtin = BUILTIN_AGENTS[name]?.tokens;
  if (!node || (builtin && !written)) return [builtinSource(`${name} subagent`, builtin ?? SIZES.undescribedAgent)];
  const description = textOf(config.context, written);
  // The line sits in a JSON string, where quotes and line ends cost more.
  const text = JSON.stringify(`\n- ${name}: ${description ?? ""}`).slice(1, -1);
  const wrapperTokens = description === undefined ? SIZES.undescribedAgent : 0;
  const { file, place } = written ?? node;
  const descriptionChars = description?.length ?? 0;
  return [listedSource(file, { kind: "subagent", name, text, wrapperTokens, descriptionChars, line: place.line })];
}

/** The built-in tools, and the subagents that the task tool names. */
export function toolSources(active: ActiveAgent): Source[] {
  const { model, permissions, roles } = active;
  const { each, total } = toolsetOf(model);
  const tools = Object.entries(each);
  const offered = tools.filter(([name]) => permissions.offers(/^(?:write|apply_patch)$/.test(name) ? "edit" : name));
  const tokens = Math.round((total * sum(offered, ([, size]) => size)) / sum(tools, ([, size]) => size));
  if (!permissions.offers("task")) return [builtinSource("tools", tokens)];
  const subagents = roles
    .filter(({ name, mode }) => mode !== "primary" && permissions.allows("task", name))
    .sort((a, b) => compareText(a.name, b.name));
  return [
    builtinSource("tools", tokens - sum(Object.values(BUILTIN_AGENTS), (agent) => agent.tokens ?? 0)),
    ...subagents.flatMap((role) => subagentSource(active, role)),
  ];
}
