import { oncePer } from "../../base/collections.ts";
import { ancestors, child, resolve } from "../../files/paths.ts";
import type { Place, TextFile } from "../../files/text-file.ts";
import { type ConfigNode, type KeyPath, mergeLayers } from "../../parse/node.ts";
import { parseToml } from "../../parse/toml.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { ConfigKey } from "../../prompt/remedy.ts";
import type { AgentContext } from "../shared/agent.ts";
import { nearestMarked } from "../shared/folders.ts";
import { syntaxProblem } from "../shared/problems.ts";
import { checkConfig } from "./config-checks.ts";
import { CODEX, type Trust, USER_ONLY_KEYS } from "./data.ts";

export interface CodexConfig {
  /** From the project root down to the working directory. */
  folders: string[];
  trust: Trust;
  /** The effective value, after all layers. */
  get(...key: KeyPath): ConfigNode | undefined;
  /** Where to write a key so that it takes effect. */
  targetOf(...key: KeyPath): ConfigKey;
  /** The top of the highest layer, where a new setting would go. */
  top: Place | undefined;
  problems: Problem[];
}

interface Layer {
  node?: ConfigNode;
  problems: Problem[];
}

export function codexHome({ tree, env }: AgentContext): string {
  return env.CODEX_HOME ? resolve(env.CODEX_HOME) : child(tree.home, ".codex");
}

function parseLayer(file: TextFile, ignoredKeys: readonly string[]): Layer {
  const { node, fault } = parseToml(file);
  if (fault) return { problems: [syntaxProblem(CODEX, fault, "TOML", "stops")] };
  const kept = node.without(...ignoredKeys);
  return { node: kept, problems: checkConfig(kept) };
}

const userLayer = oncePer((file: TextFile) => parseLayer(file, []));
const projectLayer = oncePer((file: TextFile) => parseLayer(file, USER_ONLY_KEYS));

function trustOf(
  { tree }: AgentContext,
  user: ConfigNode | undefined,
  folders: readonly (string | undefined)[],
): Trust {
  if (!tree.seesOutside) return "trusted";
  const projects = user?.get("projects")?.entries ?? [];
  for (const folder of folders) {
    const level = projects.find(([path]) => resolve(path) === folder)?.[1].get("trust_level")?.string;
    if (level === "trusted" || level === "untrusted") return level;
  }
  return "unlisted";
}

export function loadConfig(context: AgentContext, cwd: string): CodexConfig {
  const { tree } = context;
  const userPath = child(codexHome(context), "config.toml");
  const ownLayers = ["/etc/codex/config.toml", userPath].flatMap((path) => tree.read(path) ?? []).map(userLayer);
  const user = mergeLayers(ownLayers.map(({ node }) => node));

  const root = nearestMarked(tree, cwd, user?.get("project_root_markers")?.strings) ?? cwd;
  const folders = ancestors(cwd, root).reverse();
  const trust = trustOf(context, user, [cwd, root, nearestMarked(tree, cwd)]);
  const projectPaths = folders.map((folder) => child(folder, ".codex/config.toml")).filter((path) => path !== userPath);
  const projectLayers =
    trust === "trusted" ? projectPaths.flatMap((path) => tree.read(path) ?? []).map(projectLayer) : [];

  const merged = mergeLayers([user, ...projectLayers.map(({ node }) => node)]);
  const defaultTarget = (trust === "trusted" && projectPaths[0]) || userPath;
  return {
    folders,
    trust,
    get: (...key) => merged?.get(...key),
    targetOf: (...key) => ({ path: merged?.get(...key)?.file.path ?? defaultTarget, key }),
    top: merged?.place,
    problems: [...ownLayers, ...projectLayers].flatMap(({ problems }) => problems),
  };
}

/** A whole number of at least 0. Codex does not start on anything else, so there is no behaviour to match. */
export function countAt(config: CodexConfig, ...key: KeyPath): number | undefined {
  const value = config.get(...key)?.number;
  return value !== undefined && Number.isInteger(value) && value >= 0 ? value : undefined;
}

/** For a remedy that writes to the project's config. */
export function trustCaveat(context: AgentContext, { path }: ConfigKey): string | undefined {
  if (path === child(codexHome(context), "config.toml")) return undefined;
  return "Codex reads that file only once the repository is trusted, so not on a fresh clone or in CI.";
}
