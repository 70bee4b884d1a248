import { count, list, number, quote } from "../../src/base/words.ts";
import type { Observation, RuleContext } from "../../src/findings/rule.ts";
import { tokensOfTool } from "../../src/manifests/size.ts";
import { monthOfSources } from "../../src/prompt/month.ts";
import type { Prompt } from "../../src/prompt/prompt.ts";
import type { ServerUse } from "../../src/prompt/server.ts";
import {
  byLargestChange,
  sentTools,
  type ToolChange,
  type ToolTokens,
  tokensByName,
} from "../../src/prompt/tool-changes.ts";
import { sourcesWhere } from "./prompts.ts";

export interface SentServer {
  server: ServerUse;
  tokens: number;
  prompts: readonly Prompt[];
}

export function sentServers({ prompts }: RuleContext): SentServer[] {
  const sources = sourcesWhere(prompts, ({ server }) => server);
  return [...sources].flatMap(([{ server, tokens }, holders]) => (server ? { server, tokens, prompts: holders } : []));
}

/** The same for the entries of one server in several agents' configs. */
export function identityOfServer({ name, offered }: ServerUse): string {
  return JSON.stringify([name, offered?.tools.map((tool) => tool.name)]);
}

export interface ServerSize extends Pick<Observation, "at" | "in" | "subject" | "wasted"> {
  tokens: number;
  /** Equal for the sizes of one server. */
  identity: () => string;
  /** The start of a headline. */
  takes: (agents: string) => string;
  /** A further sentence, if there is one. */
  detail: () => string;
  /** A sentence. */
  howToTrim: string;
}

function largestTools(tools: ToolTokens): string {
  if (tools.size < 2) return "";
  const sizes = [...tools].map(([name, tokens]) => ({ name, tokens }));
  const largest = sizes.sort((a, b) => b.tokens - a.tokens).slice(0, 3);
  return `The largest tools are ${list(largest.map(({ name, tokens }) => `${quote(name)} (${number(tokens)})`))}.`;
}

/** A sentence on the tools that a change adds or enlarges, if there are any. */
export function grownTools(changes: readonly ToolChange[]): string {
  const parts = changes
    .filter(({ tokens }) => tokens > 0)
    .sort(byLargestChange)
    .map(
      ({ name, change, tokens }) =>
        `${quote(name)} ${change === "added" ? "is new" : "has grown"} (+${number(tokens)})`,
    );
  return parts.length ? `Among the MCP tools, ${list(parts, 3)}.` : "";
}

/** Each server in a request, and each manifest that lists tools. */
export function serverSizes(context: RuleContext): ServerSize[] {
  const sent = sentServers(context).map(
    ({ server, server: { at, name, howToTrim }, tokens, prompts }): ServerSize => ({
      at,
      in: prompts,
      subject: `mcp ${name}`,
      wasted: (prompt, workload) => monthOfSources(prompt, workload, ({ server }) => server?.name === name),
      tokens,
      identity: () => identityOfServer(server),
      takes: (agents) => `The MCP server ${quote(name)} takes ${count(tokens, "token")} of each request in ${agents}`,
      detail: () => largestTools(sentTools(server)),
      howToTrim: howToTrim ?? "Turn the server off where it is not needed.",
    }),
  );
  const saved = context.manifests
    .flatMap((manifest) => manifest.list ?? [])
    .map(
      ({ at, tools, tokens, notCounted }): ServerSize => ({
        at,
        in: [],
        subject: "mcp",
        tokens,
        identity: () => at.path,
        takes: () =>
          `This list of ${count(tools.length, "tool")} takes ${notCounted ? "at least " : ""}${count(tokens, "token")}`,
        detail: () => largestTools(tokensByName(tools, tokensOfTool)),
        howToTrim: "Shorten descriptions and schemas, or offer fewer tools by default.",
      }),
    );
  return [...sent, ...saved];
}
