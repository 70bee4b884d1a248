import { cached, oncePer } from "../../base/collections.ts";
import type { ConfigKey } from "../../edits/edit.ts";
import { ancestors, child, resolve } from "../../files/paths.ts";
import type { Place, TextFile } from "../../files/text-file.ts";
import { type ConfigNode, type KeyPath, mergeLayers } from "../../parse/node.ts";
import { parseToml } from "../../parse/toml.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { AgentContext } from "../shared/agent.ts";
import { nearestMarked } from "../shared/folders.ts";
import type { Loaded } from "../shared/loaded.ts";
import { merged } from "../shared/loaded.ts";
import { unparsed } from "../shared/problems.ts";
import { checkConfig } from "./config-checks.ts";
import { CODEX, SYSTEM_FOLDER, USER_ONLY_KEYS } from "./data.ts";
import { ignoredInLayer, untrustedLayers } from "./ignored-settings.ts";
import { mainCheckout, type Trust, trustOf } from "./trust.ts";

/** Most start folders have the same layers. */
const checkedLayers = oncePer((_: AgentContext) => new Map<string, Problem[]>());

export interface CodexConfig extends Loaded {
  /** From the project root down to the working directory. */
  folders: string[];
  trust: Trust;
  /** The folders whose config.toml and subagents apply, lowest first. */
  layerFolders: string[];
  /** Equal for two working directories that get the same layers. */
  identity: string;
  /** The system's and the user's layers alone. */
  user: ConfigNode | undefined;
  /** The effective value, after all layers. */
  get(...key: KeyPath): ConfigNode | undefined;
  /** Where to write a key so that it takes effect. */
  targetOf(...key: KeyPath): ConfigKey;
  /** The top of the highest layer, where a new setting would go. */
  top: Place | undefined;
}

type Layer = Loaded & { node?: ConfigNode };

export function codexHome({ tree, env }: AgentContext): string {
  return env.CODEX_HOME ? resolve(env.CODEX_HOME) : child(tree.home, ".codex");
}

function parseLayer(file: TextFile, isProject: boolean): Layer {
  const { node, fault } = parseToml(file);
  if (fault) return unparsed(CODEX, fault, "TOML", "stops");
  return { node: isProject ? node.without(...USER_ONLY_KEYS) : node, problems: ignoredInLayer(node, isProject) };
}

const userLayer = oncePer((file: TextFile) => parseLayer(file, false));
const projectLayer = oncePer((file: TextFile) => parseLayer(file, true));

export function loadConfig(context: AgentContext, cwd: string): CodexConfig {
  const { tree } = context;
  const configIn = (folder: string): string => child(folder, "config.toml");
  const filesIn = (folders: string[]): TextFile[] => folders.flatMap((folder) => tree.read(configIn(folder)) ?? []);
  const home = codexHome(context);
  const ownLayers = filesIn([SYSTEM_FOLDER, home]).map(userLayer);
  const user = mergeLayers(ownLayers.map(({ node }) => node));

  const root = nearestMarked(tree, cwd, user?.get("project_root_markers")?.strings) ?? cwd;
  const folders = ancestors(cwd, root).reverse();
  const checkout = mainCheckout(tree, cwd);
  const trustAt = (folder: string): Trust => trustOf(tree, user, [folder, root, checkout]);
  const configFolders = (trust: Trust): string[] =>
    folders
      .filter((folder) => trustAt(folder) === trust)
      .map((folder) => child(folder, ".codex"))
      .filter((folder) => folder !== home);
  const trustedFolders = configFolders("trusted");
  const projectLayers = filesIn(trustedFolders).map(projectLayer);

  const effective = mergeLayers([user, ...projectLayers.map(({ node }) => node)]);
  const layerFolders = [SYSTEM_FOLDER, home, ...trustedFolders].filter((folder) => tree.isFolder(folder));
  const defaultTarget = configIn(trustedFolders[0] ?? home);
  const problems = [
    ...untrustedLayers(context, configFolders("unlisted")),
    ...cached(checkedLayers(context), layerFolders.join("\0"), () => (effective ? checkConfig(tree, effective) : [])),
  ];
  return {
    folders,
    trust: trustAt(cwd),
    layerFolders,
    identity: [defaultTarget, ...layerFolders].join("\0"),
    user,
    get: (...key) => effective?.get(...key),
    targetOf: (...key) => ({ path: effective?.get(...key)?.file.path ?? defaultTarget, key }),
    top: effective?.place,
    ...merged([...ownLayers, ...projectLayers, { problems }]),
  };
}

/** A whole number of at least 0. Anything else counts as not set. */
export function countAt(config: CodexConfig, ...key: KeyPath): number | undefined {
  const value = config.get(...key)?.number;
  return value !== undefined && Number.isInteger(value) && value >= 0 ? value : undefined;
}

/** For a remedy that writes to the project's config. */
export function trustCaveat(context: AgentContext, { path }: ConfigKey): string | undefined {
  if (path === child(codexHome(context), "config.toml")) return undefined;
  return "Codex reads that file only once the repository is trusted, so not on a fresh clone or in CI.";
}
