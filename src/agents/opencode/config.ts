import { cached, oncePer, unique } from "../../base/collections.ts";
import type { ConfigKey } from "../../edits/edit.ts";
import { child, resolve } from "../../files/paths.ts";
import { type Place, TextFile } from "../../files/text-file.ts";
import { LENIENT_JSON, parseJson } from "../../parse/json.ts";
import { ConfigNode, type KeyPath, mergeLayers } from "../../parse/node.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { merged } from "../shared/loaded.ts";
import { agentLayers, commandLayers } from "./agent-files.ts";
import { type Layer, parseLayer } from "./config-file.ts";
import { CONFIG_NAMES, MANAGED_FOLDERS } from "./data.ts";
import { globalFolder, isDisabled } from "./environment.ts";
import { misplacedConfigs } from "./misplaced.ts";
import { mapValues, tableOf } from "./translate.ts";

/** Start folders that get the same layers share one object. */
export interface Config extends Loaded {
  context: AgentContext;
  /** The effective values, after all layers. */
  root: ConfigNode;
  /** The entries of every layer's `instructions`. */
  instructions: ConfigNode[];
  /** The folders that can hold skills and agents. */
  folders: string[];
  /** Where a new setting would go, if the project has a config file. */
  top: Place | undefined;
  /** Where to write a key so that it takes effect. Absent where it is set outside a JSON file. */
  targetOf(...key: KeyPath): ConfigKey | undefined;
}

const memoOf = oncePer((context: AgentContext) => ({
  configs: new Map<string, Config>(),
  agents: new Map<string, Layer[]>(),
  layerOf: oncePer((file: TextFile) => parseLayer(context, file)),
}));

const configFiles = ({ tree }: AgentContext, folder: string, names = CONFIG_NAMES): TextFile[] =>
  names.flatMap((name) => tree.read(child(folder, name)) ?? []);

/** A variable that holds JSON stands in as a file, so that its values have a place. */
function variableFile({ tree, env }: AgentContext, name: string): TextFile[] {
  return env[name] ? [new TextFile(child(tree.root, `$${name}`), env[name])] : [];
}

/** What is laid over all layers: the older `mode` table, and permissions from the environment. */
function overrides(context: AgentContext, layered: ConfigNode): ConfigNode[] {
  const primary = (agent: ConfigNode): ConfigNode =>
    tableOf(agent, [...agent.entries, ["mode", agent.with("primary")]]);
  const modes = layered.get("mode");
  const permissions = variableFile(context, "OPENCODE_PERMISSION").flatMap(
    (file) => parseJson(file, LENIENT_JSON).node ?? [],
  );
  return [
    ...(modes?.type === "object" ? [tableOf(layered, [["agent", mapValues(modes, primary)]])] : []),
    ...permissions.map((rules) => tableOf(layered, [["permission", rules]])),
  ];
}

function build(context: AgentContext, projectFiles: TextFile[], folders: string[]): Config {
  const { tree, env } = context;
  const { layerOf, agents } = memoOf(context);
  const home = globalFolder(context);
  const globals = configFiles(context, home, ["config.json", ...CONFIG_NAMES]).map(layerOf);
  const named = env.OPENCODE_CONFIG ? tree.read(resolve(tree.root, env.OPENCODE_CONFIG)) : undefined;
  const others = [
    ...[...(named ? [named] : []), ...projectFiles].map(layerOf),
    ...folders.flatMap((folder) => [
      ...(folder === home ? [] : configFiles(context, folder).map(layerOf)),
      ...cached(agents, folder, () => [
        ...agentLayers(tree, folder),
        ...commandLayers(tree, folder),
        misplacedConfigs(context, folder),
      ]),
    ]),
    ...variableFile(context, "OPENCODE_CONFIG_CONTENT").map(layerOf),
    ...MANAGED_FOLDERS.flatMap((folder) => configFiles(context, folder)).map(layerOf),
  ];
  // The global files merge first, so that only the last of their `instructions` counts.
  const nodes = [mergeLayers(globals.map(({ node }) => node)), ...others.map(({ node }) => node)];
  const fallback = new ConfigNode(new Map(), new TextFile(child(tree.root, "opencode.json"), ""));
  const layered = mergeLayers(nodes) ?? fallback;
  const root = mergeLayers([layered, ...overrides(context, layered)]) ?? layered;
  const isJson = (node?: ConfigNode): boolean => /\.jsonc?$/.test(node?.file.path ?? "");
  const own = others.findLast(({ node }) => node && isJson(node) && node.file.path.startsWith(tree.root))?.node;
  return {
    ...merged([...globals, ...others]),
    context,
    root,
    instructions: nodes.flatMap((node) => node?.get("instructions")?.items ?? []),
    folders,
    top: own?.place,
    targetOf(...key) {
      const [written, parent] = [root.get(...key), root.nearest(...key)];
      if (written) return isJson(written) ? { path: written.file.path, key: written.key } : undefined;
      // A new `agent` entry would hide the whole of its namesake under `agents`.
      return parent.key[0] === "agents" && parent.key.length > 1
        ? undefined
        : { path: (own ?? fallback).file.path, key };
    },
  };
}

/** `path` runs from the working directory up to the git root. */
export function loadConfig(context: AgentContext, path: readonly string[]): Config {
  const { tree, env } = context;
  const project = isDisabled(context, "PROJECT_CONFIG") ? [] : path;
  const files = project.toReversed().flatMap((folder) => configFiles(context, folder));
  const folders = unique([
    globalFolder(context),
    ...[...project, tree.home].map((folder) => child(folder, ".opencode")),
    ...(env.OPENCODE_CONFIG_DIR ? [resolve(tree.root, env.OPENCODE_CONFIG_DIR)] : []),
  ]).filter((folder) => tree.isFolder(folder));
  const identity = [...files.map((file) => file.path), ...folders].join("\0");
  return cached(memoOf(context).configs, identity, () => build(context, files, folders));
}
