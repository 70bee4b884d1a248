import { oncePer, unique } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { child, dirname, resolveWritten } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { Agent, AgentContext } from "../shared/agent.ts";
import { foldersWith } from "../shared/folders.ts";
import type { ConfigFile } from "./config.ts";
import { isYamlConfig, YAML_NAMES } from "./yaml-config.ts";

const CONFIG_NAME = "openclaw.json";
const SOUL_FILE = "SOUL.md";
const OWN_NAMES = [SOUL_FILE, "IDENTITY.md"];
const COMPANIONS = ["AGENTS.md", "USER.md", "TOOLS.md", "HEARTBEAT.md", "BOOTSTRAP.md", "MEMORY.md", "memory"];

/** Any one of these names also turns up in ordinary repositories, so it takes a second, except for a root SOUL.md. */
export function isWorkspace(tree: FileTree, folder: string): boolean {
  const present = (names: readonly string[]): number =>
    tree.list(folder).filter(({ name }) => names.includes(name)).length;
  if (folder === tree.root && present([SOUL_FILE])) return true;
  return present(OWN_NAMES) > 0 && present([...OWN_NAMES, ...COMPANIONS]) > 1;
}

/** The repository's folders that look like a workspace. */
export const markedWorkspaces = oncePer(({ tree, isOwn }: AgentContext): readonly string[] =>
  unique([tree.root, ...foldersWith(tree, OWN_NAMES)]).filter((folder) => isOwn(folder) && isWorkspace(tree, folder)),
);

export function userStateDir({ tree, env }: AgentContext): string {
  if (env.OPENCLAW_STATE_DIR) return resolveWritten(env.OPENCLAW_STATE_DIR, tree.root, tree.home);
  const profile = env.OPENCLAW_PROFILE;
  if (profile && profile !== "default") return child(tree.home, `.openclaw-${profile}`);
  const [current, legacy] = [child(tree.home, ".openclaw"), child(tree.home, ".clawdbot")];
  return !tree.exists(current) && tree.exists(legacy) ? legacy : current;
}

function userConfig(context: AgentContext): ConfigFile | undefined {
  const { tree, env } = context;
  const stateDir = userStateDir(context);
  const file = env.OPENCLAW_CONFIG_PATH
    ? tree.read(resolveWritten(env.OPENCLAW_CONFIG_PATH, tree.root, tree.home))
    : (tree.read(child(stateDir, CONFIG_NAME)) ?? tree.read(child(stateDir, "clawdbot.json")));
  return file && { file, stateDir, isLive: true };
}

function configFolders(context: AgentContext): string[] {
  const beside = markedWorkspaces(context).flatMap((folder) => [dirname(folder), folder]);
  return unique([context.tree.root, ...beside].flatMap((folder) => [folder, child(folder, ".openclaw")]));
}

/** The user's own config where it is in view, else those in the repository. */
export function findConfigs(context: AgentContext): ConfigFile[] {
  const { tree, isOwn } = context;
  const live = userConfig(context);
  if (live) return [live];
  return configFolders(context).flatMap((stateDir) => {
    const file = tree.read(child(stateDir, CONFIG_NAME));
    return file && isOwn(stateDir) ? [{ file, stateDir, isLive: false }] : [];
  });
}

/** Configs saved as YAML, where there is none that OpenClaw reads. */
export function findYamlConfigs(context: AgentContext): TextFile[] {
  const { tree, isOwn } = context;
  if (findConfigs(context).length > 0) return [];
  return unique([userStateDir(context), ...configFolders(context).filter(isOwn)])
    .flatMap((folder) => YAML_NAMES.flatMap((name) => tree.read(child(folder, name)) ?? []))
    .filter(isYamlConfig);
}

export function detect(context: AgentContext): boolean {
  return findConfigs(context).length > 0 || markedWorkspaces(context).length > 0 || findYamlConfigs(context).length > 0;
}

/** The folders with a SOUL.md, whether or not anything else marks them as a workspace. */
export function soulFolders({ tree, isOwn }: AgentContext): string[] {
  return foldersWith(tree, [SOUL_FILE]).filter(isOwn);
}

/** A lone SOUL.md in a subfolder is taken to mean OpenClaw only where nothing points to another agent. */
export function isAssumed(context: AgentContext, detected: readonly Agent[]): boolean {
  return (
    detected.length === 0 &&
    soulFolders(context).length > 0 &&
    !foldersWith(context.tree, ["AGENTS.md"]).some(context.isOwn)
  );
}
