import { compareText, groupBy, oncePer, unique } from "../base/collections.ts";
import type { Session } from "../engine/session.ts";
import { tryServer } from "../engine/try-server.ts";
import type { ServerCost, ServerDetail, ToolSize } from "../findings/server-result.ts";
import { heavyParts } from "../manifests/heavy-parts.ts";
import type { ManifestTools } from "../manifests/manifest.ts";
import { textOfList, tokensOfList, tokensOfTool } from "../manifests/size.ts";
import type { Prompt } from "../prompt/prompt.ts";
import type { ServerUse, Tool, ToolList } from "../prompt/server.ts";
import { countTokens } from "../tokens/count.ts";

interface Use {
  prompt: Prompt;
  server: ServerUse;
  tokens: number;
}

function usesIn(prompts: readonly Prompt[]): Use[] {
  return prompts.flatMap((prompt) =>
    prompt.sources.flatMap(({ server, tokens }) => (server ? { prompt, server, tokens } : [])),
  );
}

function costOf({ prompt, server, tokens }: Use): ServerCost {
  return {
    agent: prompt.agent.id,
    agentName: prompt.agent.name,
    version: prompt.version,
    profile: prompt.profile ?? null,
    tokens,
    delivery: server.isWithheld ? "withheld" : server.delivery,
    toolsNamed: server.toolsNamed,
    toolsDescribed: server.toolsDescribed,
    assumed: prompt.assumed.filter((text) => text.includes("MCP tools")),
  };
}

function sizeOf(tool: Tool): ToolSize {
  return {
    name: tool.name,
    tokens: tokensOfTool(tool),
    descriptionTokens: countTokens(tool.description ?? ""),
    schemaTokens: countTokens(JSON.stringify(tool.inputSchema) ?? ""),
  };
}

function breakdownOf(list: ToolList): Pick<ServerDetail, "tokens" | "instructionTokens" | "tools" | "heavy"> {
  return {
    tokens: tokensOfList(list),
    instructionTokens: countTokens(list.instructions ?? ""),
    tools: list.tools.map(sizeOf).sort((a, b) => b.tokens - a.tokens),
    heavy: heavyParts(list.tools),
  };
}

/** What a server with these tools costs in each agent that is left at its defaults. */
export function costsOfList(session: Session, list: ToolList): ServerCost[] {
  return usesIn(tryServer(session, list)).map(costOf);
}

export function detailManifest(session: Session, path: string, list: ManifestTools): ServerDetail {
  return {
    path: session.tree.show(path),
    ...breakdownOf(list),
    agents: costsOfList(session, list),
    notCounted: list.notCounted ? [list.notCounted] : [],
  };
}

/** The names of the prompts' servers, measured or not. */
export function serverNames(prompts: readonly Prompt[]): string[] {
  return unique(usesIn(prompts).map(({ server }) => server.name)).sort(compareText);
}

/** The measured servers of these prompts, largest first. Entries with one name and the same tools are one server. */
export function detailServers({ tree }: Session, prompts: readonly Prompt[]): ServerDetail[] {
  const textOf = oncePer(textOfList);
  const measured = usesIn(prompts).flatMap((use) => (use.server.offered ? { ...use, list: use.server.offered } : []));
  return [...groupBy(measured, ({ server, list }) => `${server.name}\0${textOf(list)}`).values()]
    .map((uses) => {
      const costs = uses.map((use) => ({ ...costOf(use), path: tree.show(use.server.at.path) }));
      // Start folders repeat an agent's cost.
      const agents = [...groupBy(costs, (cost) => JSON.stringify(cost)).values()].map(([first]) => first);
      return { name: uses[0].server.name, ...breakdownOf(uses[0].list), agents, notCounted: [] };
    })
    .sort((a, b) => b.tokens - a.tokens);
}
