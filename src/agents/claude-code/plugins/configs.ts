import { oncePer } from "../../../base/collections.ts";
import type { FileTree } from "../../../files/file-tree.ts";
import { child } from "../../../files/paths.ts";
import type { ConfigNode } from "../../../parse/node.ts";
import { type Layer, parseConfig } from "../config.ts";
import { checkHooks } from "../config-hooks.ts";
import { type ClaudePlugin, configsOf, declared } from "./plugin.ts";

const checkOnce = oncePer(checkHooks);

const inline = (plugin: ClaudePlugin, key: string): ConfigNode[] =>
  declared(plugin, key).filter(({ type }) => type === "object");

/** Tables of hooks by event, without the hooks that are invalid. In a file, they must stand under "hooks". */
export function checkedHooksOf(tree: FileTree, plugin: ClaudePlugin): ReturnType<typeof checkHooks>[] {
  const inFiles = configsOf(tree, plugin, "hooks").flatMap(({ node }) => node?.get("hooks") ?? []);
  return [...inFiles, ...inline(plugin, "hooks")].map(checkOnce);
}

export const hookTablesOf = (tree: FileTree, plugin: ClaudePlugin): ConfigNode[] =>
  checkedHooksOf(tree, plugin).map(({ valid }) => valid);

/** Servers by their full names. In a file, the key "mcpServers" around them is optional. */
export function serversOf(tree: FileTree, plugin: ClaudePlugin): Map<string, ConfigNode> {
  const inFiles = configsOf(tree, plugin, "mcpServers").flatMap(({ node }) => node?.get("mcpServers") ?? node ?? []);
  return new Map(
    [...inFiles, ...inline(plugin, "mcpServers")]
      .flatMap(({ entries }) => entries)
      .filter(([, { type }]) => type === "object")
      .map(([name, entry]) => [`plugin:${plugin.name}:${name}`, entry]),
  );
}

export function settingsFileOf(tree: FileTree, { root }: ClaudePlugin): Layer {
  const file = tree.read(child(root, "settings.json"));
  return file ? parseConfig(file) : {};
}

/** The setting by which a plugin makes one of its subagents the main one. */
export function mainAgentOf(tree: FileTree, plugin: ClaudePlugin): ConfigNode | undefined {
  return settingsFileOf(tree, plugin).node?.get("agent") ?? plugin.manifest?.get("settings", "agent");
}

export const withRoot = (text: string, root: string): string => text.replace(/\$\{CLAUDE_PLUGIN_ROOT\}/g, () => root);
