import { delimiter } from "node:path";
import { cached, oncePer, unique } from "../../../base/collections.ts";
import { count, list } from "../../../base/words.ts";
import type { FileTree } from "../../../files/file-tree.ts";
import { basename, child, isAbsolute, isSamePath, resolve } from "../../../files/paths.ts";
import type { ConfigNode } from "../../../parse/node.ts";
import type { AgentContext } from "../../shared/agent.ts";
import { type Loaded, merged } from "../../shared/loaded.ts";
import { type ClaudeConfig, configDir, parseConfig } from "../config.ts";
import { withDependencies } from "./dependencies.ts";
import { openInstalled } from "./installables.ts";
import { type Opened, openPlugin } from "./manifest.ts";
import { entryNamed, folderOf, openEntry, parseMarketplace } from "./marketplace.ts";
import { type ClaudePlugin, MANIFEST, MARKETPLACE } from "./plugin.ts";

export interface Plugins {
  /** In the order in which they are listed. */
  loaded: readonly ClaudePlugin[];
  /** What loses a whole plugin, and those that are switched on but not to be found. */
  faults: Loaded;
}

type Found = Opened & { id: string };

/** Claude Code's own names for where a plugin comes from, in place of a marketplace's. */
const NOT_A_MARKETPLACE = /@(?:inline|skills-dir|builtin)$/;

const hasManifest = (tree: FileTree, folder: string): boolean => tree.isFile(child(folder, MANIFEST));

function pluginFoldersIn(tree: FileTree, folder: string): string[] {
  return tree
    .list(folder)
    .map(({ name }) => child(folder, name))
    .filter((path) => hasManifest(tree, path));
}

const personalFolders = oncePer((context: AgentContext) =>
  pluginFoldersIn(context.tree, child(configDir(context), "skills")),
);

/** A plugin that needs no install is on until something turns it off. */
function openFolder({ tree }: AgentContext, config: ClaudeConfig, root: string, origin: string): Found | [] {
  const opened = openPlugin(tree, { name: basename(root), root });
  const id = `${opened.plugin?.name ?? basename(root)}@${origin}`;
  const isOn = config.get("enabledPlugins", id)?.boolean ?? opened.plugin?.manifest?.get("defaultEnabled")?.boolean;
  return isOn === false ? [] : { ...opened, id };
}

function sessionFolders({ tree }: AgentContext, config: ClaudeConfig): string[] {
  const named = config.env("CLAUDE_CODE_PLUGIN_DIRS")?.split(delimiter) ?? [];
  return named
    .filter((path) => isAbsolute(path))
    .map((path) => resolve(path))
    .filter((folder) => tree.isFolder(folder))
    .flatMap((folder) => {
      const children = hasManifest(tree, folder) ? [] : pluginFoldersIn(tree, folder);
      return children.length ? children : folder;
    });
}

function stateOf(context: AgentContext, name: string): ConfigNode | undefined {
  const file = context.tree.read(child(configDir(context), `plugins/${name}`));
  return file && parseConfig(file).node;
}

function installPathOf(context: AgentContext, id: string, projects: readonly string[]): string | undefined {
  const applies = (record: ConfigNode): boolean =>
    ["user", "managed"].includes(record.get("scope")?.string ?? "") ||
    projects.some((project) => isSamePath(record.get("projectPath")?.string ?? "", project));
  const record = stateOf(context, "installed_plugins.json")?.get("plugins", id)?.items.find(applies);
  const path = record?.get("installPath")?.string;
  return path && resolve(path);
}

/** Gives nothing where the plugin is not installed. */
function openListed(context: AgentContext, config: ClaudeConfig, id: string, projects: readonly string[]): Opened {
  const { tree } = context;
  const [name = "", marketplace = ""] = id.split("@");
  // A project's own extraKnownMarketplaces counts only once a session has made it known.
  const known =
    stateOf(context, "known_marketplaces.json")?.get(marketplace) ??
    config.user?.get("extraKnownMarketplaces", marketplace);
  const location = (known?.get("installLocation") ?? known?.get("source", "path"))?.string;
  const file = location && (tree.read(resolve(location, MARKETPLACE)) ?? tree.read(resolve(location)));
  if (!file) return {};
  const { node, ...faults } = parseMarketplace(file);
  if (!node || faults.problems?.length) return faults;
  const entry = entryNamed(file, name);
  if (!entry) return {};
  const isLocal = ["directory", "file"].includes(known?.get("source", "source")?.string ?? "");
  const inPlace = isLocal ? folderOf(entry) : undefined;
  const root = inPlace ?? installPathOf(context, id, projects);
  return root ? openEntry(tree, entry, { name, root, isCached: !inPlace }) : {};
}

function findPlugins(context: AgentContext, config: ClaudeConfig, projects: string[], folders: string[]): Plugins {
  const listed = (config.get("enabledPlugins")?.entries ?? [])
    .filter(([id, { boolean }]) => boolean && id.includes("@") && !NOT_A_MARKETPLACE.test(id))
    .map(([id]): Found => ({ ...openListed(context, config, id, projects), id }));
  const inline = sessionFolders(context, config).flatMap((root) => openFolder(context, config, root, "inline"));
  const isReplaced = ({ id, plugin }: Found): boolean =>
    inline.some((other) => other.plugin?.name === (plugin?.name ?? id.split("@")[0]));
  const amongSkills = folders.flatMap((root) => openFolder(context, config, root, "skills-dir"));
  const found = [...inline, ...[...listed, ...amongSkills].filter((each) => !isReplaced(each))];
  const byId = new Map<string, ClaudePlugin>();
  for (const { id, plugin } of found) if (plugin && !byId.has(id)) byId.set(id, plugin);
  const { plugins, problems } = withDependencies(byId);
  const absent = found.filter(({ plugin, problems }) => !plugin && !problems).map(({ id }) => id);
  const notCounted = absent.length ? [`${count(absent.length, "plugin")} (${list(absent, 3)})`] : [];
  return { loaded: plugins, faults: merged([...found, { problems, notCounted }]) };
}

const pluginsOf = oncePer((_: ClaudeConfig) => new Map<string, Plugins>());

/** The same object for all working directories that get the same plugins from one config. */
export function loadPlugins(context: AgentContext, config: ClaudeConfig, cwd: string): Plugins {
  const { tree, installed, mode } = context;
  if (installed?.kind === "plugin") return cached(pluginsOf(config), "", () => openInstalled(tree, installed));
  const project = config.gitRoot ?? cwd;
  // The terminal UI goes no further until the folder is trusted.
  const isTrusted = mode === "interactive" || config.state?.get("projects", project, "hasTrustDialogAccepted")?.boolean;
  const own = isTrusted ? pluginFoldersIn(tree, child(cwd, ".claude/skills")) : [];
  const projects = config.get("enabledPlugins") && tree.seesOutside ? unique([project, cwd]) : [];
  return cached(pluginsOf(config), [...projects, ...own].join("\0"), () =>
    findPlugins(context, config, projects, unique([...personalFolders(context), ...own])),
  );
}
