import { ancestors, isWithin } from "../files/paths.ts";
import type { Prompt, Source } from "./prompt.ts";
import type { ServerUse } from "./server.ts";
import { serverToolChanges, type ToolChange } from "./tool-changes.ts";
import { baseSources } from "./totals.ts";

const keyOf = ({ agent, profile }: Prompt, cwd: string): string => `${agent.id}\0${profile}\0${cwd}`;

/** What a folder was called before, going by the renamed files in it. */
function earlierNames(folder: string, sources: readonly Source[], earlierPath: (path: string) => string): string[] {
  return sources.flatMap(({ path }) => {
    if (!path || path === folder || !isWithin(path, folder)) return [];
    const [was, rest] = [earlierPath(path), path.slice(folder.length)];
    return was !== path && was.endsWith(rest) ? was.slice(0, -rest.length) : [];
  });
}

function sharesFile(a: Prompt, b: Prompt): boolean {
  return a.sources.some(({ kind, path }) => kind === "instructions" && b.sources.some((other) => other.path === path));
}

/**
 * Pairs each prompt with the one that the same agent sent before a change. A new start folder had the prompt of the
 * nearest one above it, and a new agent had its own parts alone.
 */
export function previousIn(
  earlier: readonly Prompt[],
  earlierPath = (path: string) => path,
): (prompt: Prompt) => Prompt {
  const byKey = new Map(earlier.map((prompt) => [keyOf(prompt, prompt.cwd), prompt]));
  return (prompt) => {
    const same = byKey.get(keyOf(prompt, prompt.cwd));
    if (same) return same;
    const found = ancestors(prompt.cwd)
      .flatMap((cwd) => (byKey.has(keyOf(prompt, cwd)) ? cwd : earlierNames(cwd, prompt.sources, earlierPath)))
      .map((cwd) => byKey.get(keyOf(prompt, cwd)))
      .find(Boolean);
    // A sole profile has no name, so the default one gains or loses its name when others come or go.
    const [first] = earlier.filter(({ agent }) => agent.id === prompt.agent.id);
    const isSame =
      first && (prompt.profile === undefined || (first.profile === undefined && sharesFile(first, prompt)));
    const sibling = found ?? (isSame ? first : undefined);
    return sibling ?? { ...prompt, sources: prompt.sources.filter(({ path }) => path === undefined) };
  };
}

export interface SourceChange {
  /** Absent for the agent's own parts, which are summed. */
  path?: string;
  tokens: number;
  /** For a file that configures MCP servers: the tools that change in the request, largest change first. */
  tools?: ToolChange[];
}

function serversIn(prompt: Prompt, path: string | undefined): ServerUse[] {
  return baseSources(prompt).flatMap((source) => (source.path === path && source.server) || []);
}

/** What each file adds to the base prompt, or takes from it, largest change first. */
export function sourceChanges(before: Prompt, after: Prompt, earlierPath = (path: string) => path): SourceChange[] {
  const changes = new Map<string | undefined, SourceChange>();
  const add = ({ path, tokens }: Source, sign: number): void => {
    const key = sign > 0 && path ? earlierPath(path) : path;
    changes.set(key, { path, tokens: (changes.get(key)?.tokens ?? 0) + sign * tokens });
  };
  for (const source of baseSources(before)) add(source, -1);
  for (const source of baseSources(after)) add(source, 1);
  const configs = new Set([...before.sources, ...after.sources].filter(({ server }) => server).map(({ path }) => path));
  return [...changes]
    .map(([was, change]) => {
      if (!configs.has(change.path)) return change;
      const tools = serverToolChanges(serversIn(before, was), serversIn(after, change.path));
      return tools.length ? { ...change, tools } : change;
    })
    .filter(({ tokens, tools }) => tokens !== 0 || tools)
    .sort((a, b) => Math.abs(b.tokens) - Math.abs(a.tokens));
}
