import { compareText } from "../../base/collections.ts";
import { count, list, quote } from "../../base/words.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { basename, child, join } from "../../files/paths.ts";
import type { Place } from "../../files/text-file.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Installable, Plugin } from "../../prompt/plugin.ts";
import type { AgentContext } from "../shared/agent.ts";
import { ignoredSetting } from "../shared/ignored-settings.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { compareVersions } from "../shared/versions.ts";
import { type CodexConfig, codexHome } from "./config.ts";
import { CODEX, PLUGIN_MANIFESTS } from "./data.ts";
import { pluginFaults } from "./plugin-faults.ts";
import { isPortable, lostPlugin, manifestIn, readManifest } from "./plugin-manifest.ts";

export interface ActivePlugin {
  plugin: Plugin;
  manifest: ConfigNode;
  isPortable: boolean;
  /** Its folder in the cache: MARKETPLACE/NAME/VERSION. For an author's plugin it is a typical one. */
  installPath: string;
  /** Its table in the config. */
  table?: ConfigNode;
}

type Plugins = Loaded & { plugins?: ActivePlugin[]; missing?: string };

const cacheOf = (context: AgentContext): string => child(codexHome(context), "plugins/cache");

function load(tree: FileTree, root: string, installPath: string, at: Place, table?: ConfigNode): Plugins {
  const file = manifestIn(tree, root);
  if (!file) {
    const text = `Add ${tree.show(child(root, PLUGIN_MANIFESTS[0] as string))}, with the plugin's name.`;
    const problem = { ...lostPlugin(at, "A missing manifest", text), subject: tree.show(root) };
    // Only a cached copy without one was recorded, not what installing makes of it.
    return { problems: [table ? problem : { ...problem, maxSeverity: "warning" }] };
  }
  const { node: manifest, ...faults } = readManifest(file);
  if (!manifest) return faults;
  const name = manifest.get("name")?.string?.trim() || basename(installPath);
  return { plugins: [{ plugin: { name, root }, manifest, isPortable: isPortable(file), installPath, table }] };
}

const SEMVER = /^(\d+\.\d+\.\d+)(-)?/;

/** A release comes after its previews. Names that are not versions compare as text. */
function compareCopies(a: string, b: string): number {
  const [left, right] = [SEMVER.exec(a), SEMVER.exec(b)];
  if (!left?.[1] || !right?.[1]) return compareText(a, b);
  return compareVersions(left[1], right[1]) || Number(!left[2]) - Number(!right[2]) || compareVersions(a, b);
}

function loadCached(context: AgentContext, id: string, table: ConfigNode): Plugins {
  const { tree } = context;
  if (table.type !== "object" || table.get("enabled")?.boolean === false) return {};
  const [, name, marketplace] = /^([^@/]+)@([^@/]+)$/.exec(id) ?? [];
  if (!name || !marketplace) {
    const remedy = { text: 'Write its header as [plugins."NAME@MARKETPLACE"].' };
    return { problems: [ignoredSetting(CODEX, table, "A plugin is named together with its marketplace.", remedy)] };
  }
  const folder = join(cacheOf(context), marketplace, name);
  const copies = tree.list(folder).flatMap((entry) => (entry.kind === "folder" ? entry.name : []));
  const version = copies.includes("local") ? "local" : copies.sort(compareCopies).at(-1);
  if (!version) return { missing: quote(id) };
  const root = child(folder, version);
  return load(tree, root, root, table.place, table);
}

function loadInstalled(context: AgentContext, { name, root, at }: Installable): Plugins {
  const loaded = load(context.tree, root, `${cacheOf(context)}/marketplace/${name}/1.0.0`, at);
  const faults = loaded.plugins?.map((active) => pluginFaults(context.tree, active)) ?? [];
  return { ...merged([loaded, ...faults]), plugins: loaded.plugins };
}

/** A plugin needs a table in the config and a copy in the cache. */
export function loadPlugins(context: AgentContext, config: CodexConfig): Plugins {
  if (context.installed) return context.installed.kind === "plugin" ? loadInstalled(context, context.installed) : {};
  const tables = config.get("plugins")?.entries;
  if (!tables || config.get("features", "plugins")?.boolean === false) return {};
  const each = tables.sort(([a], [b]) => compareText(a, b)).map(([id, table]) => loadCached(context, id, table));
  const missing = each.flatMap((loaded) => loaded.missing ?? []);
  const state = context.tree.seesOutside ? "switched on but not installed" : "switched on here";
  const notCounted = missing.length ? [`${count(missing.length, "plugin")} ${state} (${list(missing, 3)})`] : [];
  return { ...merged([...each, { notCounted }]), plugins: each.flatMap(({ plugins = [] }) => plugins) };
}
