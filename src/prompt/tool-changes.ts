import { compareText, oncePer } from "../base/collections.ts";
import type { ServerUse, Tool } from "./server.ts";

export interface ToolChange {
  /** The server's name in the agent's config. Absent for a tool in a manifest. */
  server?: string;
  name: string;
  change: "added" | "removed" | "grown" | "shrunk";
  /** Negative for a tool that is removed or has shrunk. */
  tokens: number;
}

/** The tokens of each tool that takes any, by its name. */
export type ToolTokens = ReadonlyMap<string, number>;

export function tokensByName(tools: readonly Tool[], tokensOf: (tool: Tool) => number): ToolTokens {
  const sizes = new Map<string, number>();
  for (const tool of tools) {
    const tokens = tokensOf(tool);
    if (tokens > 0) sizes.set(tool.name, (sizes.get(tool.name) ?? 0) + tokens);
  }
  return sizes;
}

/** What each of a server's tools adds to the request. */
export const sentTools = oncePer(({ offered, tokensOfTool }: ServerUse) =>
  tokensByName(offered?.tools ?? [], tokensOfTool),
);

export function byLargestChange(a: ToolChange, b: ToolChange): number {
  return Math.abs(b.tokens) - Math.abs(a.tokens) || compareText(a.name, b.name);
}

/** Largest change first. */
export function toolChanges(before: ToolTokens, after: ToolTokens): ToolChange[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .flatMap((name): ToolChange[] => {
      const tokens = (after.get(name) ?? 0) - (before.get(name) ?? 0);
      const resized = tokens > 0 ? "grown" : "shrunk";
      const change = !before.has(name) ? "added" : !after.has(name) ? "removed" : resized;
      return tokens ? [{ name, change, tokens }] : [];
    })
    .sort(byLargestChange);
}

/** The same between two sets of servers. Nothing is known of a server that is not measured on one side. */
export function serverToolChanges(before: readonly ServerUse[], after: readonly ServerUse[]): ToolChange[] {
  const names = new Set([...before, ...after].map(({ name }) => name));
  return [...names]
    .flatMap((server) => {
      const [was, is] = [before, after].map((side) => side.find(({ name }) => name === server));
      if (was?.isMeasured === false || is?.isMeasured === false) return [];
      const changes = toolChanges(was ? sentTools(was) : new Map(), is ? sentTools(is) : new Map());
      return changes.map((change) => ({ server, ...change }));
    })
    .sort(byLargestChange);
}
