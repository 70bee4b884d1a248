import { compareText, oncePer, unique } from "../../base/collections.ts";
import { quote } from "../../base/words.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { basename, child, dirname, isWithin } from "../../files/paths.ts";
import { findNamed } from "../../files/search.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Installable } from "../../prompt/plugin.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { findSkillFiles } from "../shared/skill-files.ts";
import { remedyOf, targetOf } from "./config.ts";
import { NATIVE_MANIFEST, type PluginFolder, readPlugin } from "./plugin-manifest.ts";
import type { Profile } from "./profiles.ts";
import { DEPTH } from "./skill-data.ts";
import { namesIn } from "./skill-settings.ts";

/** Where a plugin was found. `author` is the repository's own, modelled as if it were installed. */
type Origin = "config" | "workspace" | "state" | "author";

export interface ActivePlugin extends PluginFolder {
  origin: Origin;
}

const SKIPPED_FOLDER = /^(?:\.git|build|coverage|dist|node_modules)$|\.bak$|\.backup-|\.disabled/i;

const listed = (config: ConfigNode | undefined, key: string): string[] =>
  namesIn(config?.get("plugins", key)).map((id) => id.toLowerCase());

const switchOf = (config: ConfigNode | undefined, id: string): boolean | undefined =>
  config
    ?.get("plugins", "entries")
    ?.entries.find(([key]) => key.toLowerCase() === id.toLowerCase())?.[1]
    .get("enabled")?.boolean;

const fillsSlot = (config: ConfigNode | undefined, id: string, slot: string): boolean =>
  config?.get("plugins", "slots", slot)?.string === id;

/** The setting that turns a plugin off, if one does. */
export function whyOff(config: ConfigNode | undefined, id: string): string | undefined {
  if (config?.get("plugins", "enabled")?.boolean === false) return "plugins.enabled turns all plugins off";
  if (listed(config, "deny").includes(id.toLowerCase())) return "plugins.deny names its plugin";
  if (switchOf(config, id) === false) return `plugins.entries.${id}.enabled turns its plugin off`;
  const allowed = listed(config, "allow");
  if (allowed.length === 0 || allowed.includes(id.toLowerCase())) return undefined;
  const hasSlot = ["memory", "contextEngine"].some((slot) => fillsSlot(config, id, slot));
  return hasSlot ? undefined : "plugins.allow does not name its plugin";
}

const isChosen = (config: ConfigNode | undefined, id: string): boolean =>
  switchOf(config, id) === true ||
  listed(config, "allow").includes(id.toLowerCase()) ||
  fillsSlot(config, id, "contextEngine");

function pluginsIn(tree: FileTree, folder: string): PluginFolder[] {
  return tree
    .list(folder)
    .map(({ name }) => name)
    .filter((name) => !SKIPPED_FOLDER.test(name) && tree.isFolder(child(folder, name)))
    .toSorted(compareText)
    .flatMap((name) => readPlugin(tree, child(folder, name)) ?? []);
}

/** Strongest first. A load path is one plugin, a plugin's file, or a folder of plugins. */
function discover({ tree, installed }: AgentContext, { config, workspace, resolvePath }: Profile): ActivePlugin[] {
  const from = (origin: Origin, found: PluginFolder | PluginFolder[] = []): ActivePlugin[] =>
    [found].flat().map((folder) => ({ ...folder, origin }));
  if (installed) return installed.kind === "plugin" ? from("author", readPlugin(tree, installed.root)) : [];
  const named = namesIn(config.root?.get("plugins", "load", "paths"))
    .map(resolvePath)
    .flatMap((path) => readPlugin(tree, tree.isFile(path) ? dirname(path) : path) ?? pluginsIn(tree, path));
  const installs = child(config.stateDir, "extensions");
  const local = child(workspace, ".openclaw/extensions");
  return [
    ...from("config", named),
    ...from("workspace", local === installs ? [] : pluginsIn(tree, local)),
    ...from("state", pluginsIn(tree, installs)),
  ];
}

const skillsUnder = (tree: FileTree, folders: readonly string[]): string[] =>
  unique(folders.flatMap((folder) => findSkillFiles(tree, folder, { maxDepth: DEPTH.usual, entersSkills: false })));

/** The skills in a plugin's usual folder that its manifest does not lead to. */
function unnamedSkills(tree: FileTree, { plugin, skillFolders, origin, flaws }: ActivePlugin): PassedOver[] {
  const usual = child(plugin.root, "skills");
  if (skillFolders.some((folder) => isWithin(usual, folder))) return [];
  const paths = skillsUnder(tree, [usual]).filter((path) => !skillFolders.some((folder) => isWithin(path, folder)));
  // A manifest that names other folders has chosen. Otherwise one cause hides them all, and the first speaks for the rest.
  const isOversight = origin === "author" && skillFolders.length === 0 && flaws.length === 0;
  return paths.map((path, index) => ({
    path,
    reason: "wrong-place",
    because: 'the "skills" list of its plugin\'s manifest does not lead to it',
    ...(isOversight && index === 0
      ? { remedy: { text: `Add "skills": ["./skills"] to ${NATIVE_MANIFEST}.` }, isMeantForThisAgent: true }
      : { isNormal: true }),
  }));
}

function inactive(tree: FileTree, { skillFolders }: ActivePlugin, because: string): Loaded {
  const paths = skillsUnder(tree, skillFolders);
  return { passedOver: paths.map((path) => ({ path, reason: "disabled", because, isNormal: true })) };
}

/** A workspace's plugin waits to be switched on. Where we see the config, its first skill says so. */
function waiting(tree: FileTree, found: ActivePlugin, config: ConfigNode | undefined): Loaded {
  const [first, ...rest] =
    inactive(tree, found, "a plugin in the workspace is off until the config names it").passedOver ?? [];
  if (!first || !config) return { passedOver: first && [first, ...rest] };
  const remedy = remedyOf([{ ...targetOf(config, "plugins", "entries", found.plugin.name, "enabled"), value: true }]);
  const { path, because } = first;
  return { passedOver: [{ path, because, reason: "wrong-place", remedy, isMeantForThisAgent: true }, ...rest] };
}

type Plugins = Loaded & { active: ActivePlugin[] };

function loadPlugins(context: AgentContext, profile: Profile): Plugins {
  const { tree } = context;
  const { root } = profile.config;
  const active: ActivePlugin[] = [];
  const parts = discover(context, profile).map((found): Loaded => {
    const { plugin, origin, refusal, flaws, format, unchecked } = found;
    const rival = active.find((other) => other.plugin.name === plugin.name)?.plugin.root;
    if (rival === plugin.root) return {};
    const off = rival ? `the plugin in ${tree.show(rival)} has the same id` : whyOff(root, plugin.name);
    if (off) return inactive(tree, found, off);
    if (origin === "workspace" && !isChosen(root, plugin.name)) return waiting(tree, found, root);
    if (refusal) return { problems: [refusal] };
    active.push(found);
    return {
      unchecked,
      problems: origin === "author" || origin === "workspace" ? flaws : [],
      passedOver: unnamedSkills(tree, found),
      notCounted: format === "native" ? [`what the code of plugin ${quote(plugin.name)} adds`] : [],
    };
  });
  return { ...merged(parts), active };
}

const loadersOf = oncePer((context: AgentContext) => oncePer((profile: Profile) => loadPlugins(context, profile)));

/** The plugins that load for one agent, and what there is to say about the others. */
export const pluginsOf = (context: AgentContext, profile: Profile): Plugins => loadersOf(context)(profile);

/** A copy of someone's state folder holds what they installed, which is not theirs to publish. */
function isInstalledCopy(tree: FileTree, root: string): boolean {
  const state = dirname(dirname(root));
  const isState = basename(state) === ".openclaw" || tree.isFile(child(state, "openclaw.json"));
  return basename(dirname(root)) === "extensions" && isState;
}

export function installables({ tree }: AgentContext): Installable[] {
  const roots = findNamed(tree, [NATIVE_MANIFEST, "plugin.json"])
    .map((path) => dirname(path))
    .map((folder) => (/^\.\w+-plugin$/.test(basename(folder)) ? dirname(folder) : folder));
  return unique(roots).flatMap((root): Installable[] => {
    const found = isInstalledCopy(tree, root) ? undefined : readPlugin(tree, root);
    if (!found || !tree.isFile(found.at.path)) return [];
    return [{ ...found.plugin, kind: "plugin", at: found.at, isMeantForAgent: found.format === "native" }];
  });
}
