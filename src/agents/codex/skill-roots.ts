import { basename, child, dirname } from "../../files/paths.ts";
import type { Plugin } from "../../prompt/plugin.ts";
import type { AgentContext } from "../shared/agent.ts";
import { type CodexConfig, codexHome } from "./config.ts";
import { MIGRATED_COMMANDS, SYSTEM_FOLDER } from "./data.ts";
import { placesOf } from "./plugin-manifest.ts";
import type { ActivePlugin } from "./plugins.ts";

/** In listing order. */
export const SCOPES = ["bundled", "admin", "repo", "user"] as const;

export interface SkillRoot {
  path: string;
  /** What the listing shows. */
  realPath: string;
  scope: (typeof SCOPES)[number];
  /** How many folders down a skill may lie, where that is less than usual. */
  depth?: number;
  plugin?: Plugin;
  /** The cache's folder for the marketplace of that plugin. */
  marketplace?: string;
  /** For a skill of a pack, the name of its folder once it is copied into the root. */
  copiedAs?: string;
}

export function pluginRoot({ plugin, installPath, isPortable }: ActivePlugin, path: string): SkillRoot {
  const realPath = installPath + path.slice(plugin.root.length);
  const marketplace = dirname(dirname(installPath));
  return { path, realPath, scope: "user", depth: isPortable ? 1 : undefined, plugin, marketplace };
}

function pluginRoots(active: ActivePlugin): SkillRoot[] {
  const { root } = active.plugin;
  const folders = active.isPortable ? [child(root, "skills")] : placesOf(root, active.manifest, "skills");
  return [...folders, child(root, MIGRATED_COMMANDS.folder)].map((path) => pluginRoot(active, path));
}

function packRoots({ tree, installed }: AgentContext): SkillRoot[] {
  const realPath = child(tree.home, ".agents/skills");
  return (installed?.skills ?? []).map((path) => {
    const copiedAs = tree.show(path) === "." ? "skill" : basename(path);
    return { path, realPath, scope: "user", depth: 0, copiedAs };
  });
}

/** The roots that exist, in the order that Codex numbers them. It unpacks the bundled one itself. */
export function skillRoots(context: AgentContext, config: CodexConfig, plugins: readonly ActivePlugin[]): SkillRoot[] {
  const { tree } = context;
  const rootsAt = (scope: SkillRoot["scope"], folders: readonly string[], name: string): SkillRoot[] =>
    folders
      .map((folder) => child(folder, name))
      .filter((path) => scope === "bundled" || tree.isFolder(path))
      .map((path) => ({ path, realPath: tree.realPath(path) ?? path, scope }));
  const home = codexHome(context);
  const projectFolders = config.folders.filter((folder) => child(folder, ".codex") !== home);
  const own = [
    ...rootsAt("repo", projectFolders.toReversed(), ".codex/skills"),
    ...rootsAt("user", [home, child(tree.home, ".agents")], "skills"),
    ...rootsAt("bundled", [home], "skills/.system"),
    ...rootsAt("admin", [SYSTEM_FOLDER], "skills"),
    ...rootsAt("repo", config.folders, ".agents/skills"),
  ].filter((root, index, all) => all.findIndex(({ realPath }) => realPath === root.realPath) === index);
  return [...own, ...packRoots(context), ...plugins.flatMap(pluginRoots)];
}
