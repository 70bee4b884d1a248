import { unique } from "../../../base/collections.ts";
import type { FileTree } from "../../../files/file-tree.ts";
import { child, isWithin, resolve } from "../../../files/paths.ts";
import type { ConfigNode } from "../../../parse/node.ts";
import type { Plugin } from "../../../prompt/plugin.ts";
import { type Loaded, merged } from "../../shared/loaded.ts";
import { type Layer, parseConfig } from "../config.ts";

export const MANIFEST = ".claude-plugin/plugin.json";
export const MARKETPLACE = ".claude-plugin/marketplace.json";

/** A plugin that Claude Code accepts. Its name is the prefix of all that it brings. */
export interface ClaudePlugin extends Plugin {
  manifest?: ConfigNode;
  /** Its entry in a marketplace. */
  entry?: ConfigNode;
  /** It is a copy, out of which no link is followed. */
  isCached?: boolean;
  /** We check it for its author, who can mend it. */
  isAuthors?: boolean;
}

/** The keys that name a plugin's parts, with the place of each where there is no key. */
export const PARTS = {
  skills: { place: "skills", isReplaced: false },
  commands: { place: "commands", isReplaced: true },
  agents: { place: "agents", isReplaced: true },
  outputStyles: { place: "output-styles", isReplaced: true },
  workflows: { place: "workflows", isReplaced: true },
  hooks: { place: "hooks/hooks.json", isReplaced: false },
  mcpServers: { place: ".mcp.json", isReplaced: false },
};
export type Part = keyof typeof PARTS;

export const oneOrMany = (node: ConfigNode | undefined): ConfigNode[] =>
  node?.type === "array" ? node.items : node ? [node] : [];

/** What the manifest, and then the marketplace, write under a key. */
export const declared = ({ manifest, entry }: ClaudePlugin, key: string): ConfigNode[] =>
  [manifest, entry].flatMap((node) => oneOrMany(node?.get(key)));

/** A path that leaves the plugin is skipped. */
export function pathIn({ root }: Plugin, written: string | undefined): string | undefined {
  const path = written === undefined ? undefined : resolve(root, written);
  return path && isWithin(path, root) ? path : undefined;
}

/** The key, if any, for which the default place of a part is not read. */
export function replacedBy({ manifest, entry, root }: ClaudePlugin, part: Part): ConfigNode | undefined {
  // Plugins that share the marketplace's own folder pick their skills from it.
  if (part === "skills") return entry?.file.path === child(root, MARKETPLACE) ? entry.get(part) : undefined;
  return PARTS[part].isReplaced ? manifest?.get(part) : undefined;
}

/** The files and folders from which a part is read, in order. */
export function pathsOf(plugin: ClaudePlugin, part: Part): string[] {
  const usual = replacedBy(plugin, part) ? [] : [child(plugin.root, PARTS[part].place)];
  return unique([...usual, ...declared(plugin, part).flatMap(({ string }) => pathIn(plugin, string) ?? [])]);
}

/** The config files of a part, parsed. */
export function configsOf(tree: FileTree, plugin: ClaudePlugin, part: "hooks" | "mcpServers"): Layer[] {
  return pathsOf(plugin, part)
    .flatMap((path) => (path.endsWith(".json") && tree.read(path)) || [])
    .map(parseConfig);
}

export const withPrefix = ({ name: prefix }: Plugin, name: string): string =>
  name.startsWith(`${prefix}:`) ? name : `${prefix}:${name}`;

/** Marks sources as the plugin's, and keeps from its users the faults that only its author can mend. */
export function broughtBy(plugin: ClaudePlugin, ...parts: readonly Loaded[]): Loaded {
  const { name, root, isAuthors } = plugin;
  const all = merged(parts);
  const sources = all.sources.map((source) => ({ ...source, plugin: { name, root } }));
  if (isAuthors) return { ...all, sources };
  const passedOver = all.passedOver.map((file) => ({ ...file, remedy: undefined, isNormal: true as const }));
  return { ...all, sources, passedOver, problems: [] };
}
