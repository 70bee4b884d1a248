import { oncePer } from "../../../base/collections.ts";
import type { FileTree } from "../../../files/file-tree.ts";
import { dirname, resolve } from "../../../files/paths.ts";
import { type TextFile, topOf } from "../../../files/text-file.ts";
import type { ConfigNode } from "../../../parse/node.ts";
import type { Layer } from "../config.ts";
import { loses, losesAt, type Opened, openPlugin, parseStrictly } from "./manifest.ts";
import type { ClaudePlugin } from "./plugin.ts";

const ALL_PLUGINS = "every plugin of this marketplace";
const REQUIRED = [
  { key: "name", type: "string", example: '"name": "my-plugins"' },
  { key: "owner", type: "object", example: '"owner": { "name": "…" }' },
  { key: "plugins", type: "array", example: '"plugins": […]' },
];

/** With faults, it keeps its node if it is JSON at all. */
export const parseMarketplace = oncePer((file: TextFile): Layer => {
  const layer = parseStrictly(file, ALL_PLUGINS);
  const { node } = layer;
  if (!node) return layer;
  const problems = REQUIRED.filter(({ key, type }) => node.get(key)?.type !== type).map(({ key, example }) => {
    const written = node.get(key);
    const fault = written ? `The value of ${key}` : `A missing ${key}`;
    return loses(written?.place ?? topOf(file.path), fault, `Write ${example}.`, key, ALL_PLUGINS);
  });
  return { node, problems };
});

export const entriesOf = (file: TextFile): ConfigNode[] => parseMarketplace(file).node?.get("plugins")?.items ?? [];

export const entryNamed = (file: TextFile, name: string): ConfigNode | undefined =>
  entriesOf(file).find((entry) => entry.get("name")?.string === name);

const isFromRoot = (source: string): boolean => source === "." || source.startsWith("./");
const pluginRootOf = ({ file }: ConfigNode): string | undefined =>
  parseMarketplace(file).node?.get("metadata", "pluginRoot")?.string;

/** The folder of an entry whose files lie in the marketplace itself. */
export function folderOf(entry: ConfigNode): string | undefined {
  const source = entry.get("source")?.string;
  if (source === undefined) return undefined;
  return resolve(dirname(dirname(entry.file.path)), isFromRoot(source) ? "." : (pluginRootOf(entry) ?? "."), source);
}

/** Reads the plugin of an entry from `found.root`, which is its own folder or a copy. */
export function openEntry(tree: FileTree, entry: ConfigNode, found: Omit<ClaudePlugin, "manifest">): Opened {
  const source = entry.get("source");
  if (source?.string !== undefined && !isFromRoot(source.string) && !pluginRootOf(entry)) {
    const text = "Write it from the folder that holds .claude-plugin, starting with ./.";
    return { problems: [losesAt(source, "A source without ./", text)] };
  }
  if (tree.isFolder(found.root)) return openPlugin(tree, { ...found, entry });
  if (!source || found.isCached || !tree.mayLookAt(found.root)) return {};
  const text = `Correct the path, or remove the entry. There is no folder ${tree.show(found.root)}.`;
  return { problems: [losesAt(source, "A source that does not exist", text)] };
}
