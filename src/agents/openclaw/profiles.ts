import { oncePer } from "../../base/collections.ts";
import { basename, child, dirname, isWithin, resolve, resolveWritten } from "../../files/paths.ts";
import type { ConfigNode, KeyPath } from "../../parse/node.ts";
import type { AgentContext } from "../shared/agent.ts";
import { type ConfigFile, defaultConfig, loadConfig, type OpenClawConfig } from "./config.ts";
import { findConfigs, isWorkspace, markedWorkspaces, soulFolders, userStateDir } from "./detect.ts";

/** One of the agents that a config defines. */
export interface Profile {
  config: OpenClawConfig;
  id: string;
  entry?: ConfigNode;
  isDefault: boolean;
  /** All the entries of its config, its own included. */
  roster: readonly ConfigNode[];
  workspace: string;
  /** False for a workspace that is on another computer, or outside what we may read. */
  isInView: boolean;
  /** Where a path from the config lies here. */
  resolvePath(written: string): string;
}

/** The entry's value for a key, else the one in `agents.defaults`. */
export function settingAt(
  { entry, config }: Pick<Profile, "entry" | "config">,
  ...key: KeyPath
): ConfigNode | undefined {
  return entry?.get(...key) ?? config.root?.get("agents", "defaults", ...key);
}

function entriesOf(root: ConfigNode | undefined): [id: string, entry: ConfigNode][] {
  const entries = root?.get("agents", "entries")?.entries ?? [];
  const listed = root?.get("agents", "list")?.items ?? [];
  return entries.length ? entries : listed.map((entry) => [entry.get("id")?.string ?? "main", entry]);
}

/** A config in a repository holds another computer's paths, in which the state folder is the config's own. */
function pathResolver({ tree }: AgentContext, { stateDir, isLive }: ConfigFile): (written: string) => string {
  return (written) => {
    const path = resolveWritten(written, stateDir, tree.home);
    if (isLive || (isWithin(path, tree.root) && tree.exists(path))) return path;
    const inState = path.match(/\/\.(?:openclaw|clawdbot)[^/]*\/(.+)/)?.[1];
    const namesakes = [stateDir, dirname(stateDir)].map((folder) => child(folder, basename(path)));
    const guesses = [...(inState ? [resolve(stateDir, inState)] : []), ...namesakes];
    return guesses.find((guess) => isWithin(guess, tree.root) && tree.exists(guess)) ?? path;
  };
}

function writtenWorkspace(
  { env }: AgentContext,
  { root, stateDir, release }: OpenClawConfig,
  id: string,
  inherits: boolean,
): string {
  const shared = root?.get("agents", "defaults", "workspace")?.string?.trim();
  if (inherits) return shared || env.OPENCLAW_WORKSPACE_DIR || child(stateDir, "workspace");
  return shared && release.hasAgentOverrides ? child(shared, id) : child(stateDir, `workspace-${id}`);
}

function configuredProfiles(context: AgentContext, found: ConfigFile): Profile[] {
  const { tree } = context;
  const config = loadConfig(context, found);
  const resolvePath = pathResolver(context, found);
  const entries = entriesOf(config.root);
  const roster = entries.map(([, entry]) => entry);
  const first = roster.find((entry) => entry.get("default")?.boolean) ?? roster[0];
  const hasDefault = roster.length < 2 || config.root?.get("agents", "ownership")?.string !== "explicit";
  const profileOf = (id: string, entry?: ConfigNode): Profile => {
    const isDefault = hasDefault && entry === first;
    const named = resolvePath(
      entry?.get("workspace")?.string?.trim() || writtenWorkspace(context, config, id, isDefault),
    );
    // A repository that is the workspace itself, with a copy of the config in it, can have any name.
    const around = [found.stateDir, dirname(found.stateDir)].find((folder) => isWorkspace(tree, folder));
    const workspace = found.isLive || tree.isFolder(named) || entry !== first ? named : (around ?? named);
    const isInView = (found.isLive && !workspace.includes("${")) || tree.isFolder(workspace);
    return { config, id, entry, isDefault, roster, workspace, isInView, resolvePath };
  };
  const ordered = entries.toSorted(([, a], [, b]) => Number(b === first) - Number(a === first));
  return ordered.length ? ordered.map(([id, entry]) => profileOf(id, entry)) : [profileOf("main")];
}

function bareProfile(context: AgentContext, workspace: string): Profile {
  const config = defaultConfig(context, userStateDir(context));
  const resolvePath = (written: string): string => resolveWritten(written, workspace, context.tree.home);
  return { config, id: "main", isDefault: true, roster: [], workspace, isInView: true, resolvePath };
}

/** Each configured agent, the default first; then, unless one of them lives here, the workspaces with no config. */
export const findProfiles = oncePer((context: AgentContext): Profile[] => {
  const { tree } = context;
  const configured = findConfigs(context).flatMap((found) => configuredProfiles(context, found));
  const livesHere = ({ workspace, isInView }: Profile): boolean =>
    isInView && isWithin(tree.realPath(workspace) ?? workspace, tree.root);
  if (configured.some(livesHere)) return configured;
  return [...configured, ...markedWorkspaces(context).map((workspace) => bareProfile(context, workspace))];
});

/** For OpenClaw named or assumed where no config or workspace marks it. */
export function fallbackProfiles(context: AgentContext): Profile[] {
  const { tree, env } = context;
  const usual = resolveWritten(env.OPENCLAW_WORKSPACE_DIR ?? "workspace", userStateDir(context), tree.home);
  const souls = tree.isFile(child(tree.root, "AGENTS.md")) ? [] : soulFolders(context);
  const workspaces = tree.isFolder(usual) ? [usual] : souls.length ? souls : [tree.root];
  return workspaces.map((workspace) => bareProfile(context, workspace));
}
