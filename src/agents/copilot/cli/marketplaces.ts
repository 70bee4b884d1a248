// Finds the plugins that lie in a repository or in a marketplace's folder.
import { oncePer, unique } from "../../../base/collections.ts";
import type { FileTree } from "../../../files/file-tree.ts";
import { basename, child, resolve } from "../../../files/paths.ts";
import { findNamed } from "../../../files/search.ts";
import { type TextFile, topOf } from "../../../files/text-file.ts";
import { parseJson, STRICT_JSON } from "../../../parse/json.ts";
import type { ConfigNode, Parsed } from "../../../parse/node.ts";
import type { Installable } from "../../../prompt/plugin.ts";
import type { AgentContext } from "../../shared/agent.ts";
import { MANIFESTS, MARKETPLACES } from "./data.ts";

export const parsed = oncePer((file: TextFile): Parsed => parseJson(file, STRICT_JSON));

export function firstFile(tree: FileTree, folder: string, names: readonly string[]): TextFile | undefined {
  const name = names.find((each) => tree.isFile(child(folder, each)));
  return name === undefined ? undefined : tree.read(child(folder, name));
}

/** The folder that a manifest or a marketplace's list at this path is for. */
export function folderOf(path: string, names: readonly string[]): string {
  const length = Math.max(...names.map((name) => (path.endsWith(`/${name}`) ? name.length : 0)));
  return path.slice(0, -length - 1);
}

export const followsStandard = (manifest?: ConfigNode): boolean =>
  manifest?.get("$schema")?.string?.startsWith("https://agent-plugins.org/") ?? false;

/** Only Copilot looks in these places. */
const isCopilots = ({ path }: TextFile): boolean => /\/(?:\.plugin|\.github\/plugin)\/[^/]+$/.test(path);

/** The entries of the marketplace in a folder whose files lie beside it. */
export function entriesIn(tree: FileTree, folder: string): Installable[] {
  const file = firstFile(tree, folder, MARKETPLACES);
  if (!file) return [];
  const { node, fault } = parsed(file);
  const isMeantForAgent = isCopilots(file);
  // A list that does not parse stands for its plugins, so that its fault is reported.
  if (fault && isMeantForAgent) {
    return [{ kind: "plugin", name: "marketplace", root: folder, at: topOf(file.path), isMeantForAgent }];
  }
  const base = resolve(folder, node?.get("metadata", "pluginRoot")?.string ?? ".");
  return (node?.get("plugins")?.items ?? []).flatMap((entry): Installable[] => {
    const [name, source] = [entry.get("name")?.string, entry.get("source")?.string];
    if (!name || source === undefined || source.includes(":")) return [];
    const root = resolve(base, source);
    if (!isMeantForAgent && !tree.isFolder(root)) return [];
    return [{ kind: "plugin", name, root, at: entry.place, entry, isMeantForAgent }];
  });
}

function unlisted(tree: FileTree, root: string): Installable[] {
  const file = firstFile(tree, root, MANIFESTS);
  if (!file) return [];
  const { node } = parsed(file);
  // Many other programs have a plugin.json.
  const hasParts = ["skills", "agents"].some((name) => tree.isFolder(child(root, name)));
  if (file.path === child(root, "plugin.json") && !followsStandard(node) && !hasParts) return [];
  const name = node?.get("name")?.string ?? (root === tree.root ? "plugin" : basename(root));
  return [{ kind: "plugin", name, root, at: topOf(file.path), isMeantForAgent: isCopilots(file) }];
}

export function installables({ tree }: AgentContext): Installable[] {
  const foldersWith = (name: string, places: readonly string[]): string[] =>
    unique(findNamed(tree, [name]).map((path) => folderOf(path, places)));
  const listed = foldersWith("marketplace.json", MARKETPLACES).flatMap((folder) => entriesIn(tree, folder));
  const roots = new Set(listed.map(({ root }) => root));
  const hasOwnManifest = ({ root }: Installable): boolean => {
    const file = firstFile(tree, root, MANIFESTS);
    return file !== undefined && isCopilots(file);
  };
  return [
    // It takes nothing from an entry but the name, so entries that share a folder are one plugin.
    ...listed
      .filter((plugin, index) => listed.findIndex(({ root }) => root === plugin.root) === index)
      .map((plugin) => (hasOwnManifest(plugin) ? { ...plugin, isMeantForAgent: true } : plugin)),
    ...foldersWith("plugin.json", MANIFESTS).flatMap((root) => (roots.has(root) ? [] : unlisted(tree, root))),
  ];
}
