import { cached, oncePer, unique } from "../../base/collections.ts";
import { child, resolve } from "../../files/paths.ts";
import { type Place, type TextFile, topOf } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
import { parseJson } from "../../parse/json.ts";
import { type ConfigNode, type KeyPath, keyName, mergeLayers } from "../../parse/node.ts";
import type { LimitSetting } from "../../prompt/budget.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import type { Setting } from "../../prompt/settings.ts";
import type { AgentContext } from "../shared/agent.ts";
import { nearestMarked } from "../shared/folders.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { syntaxProblem, utf16ConfigProblem } from "../shared/problems.ts";
import { settingOf } from "../shared/settings.ts";
import { validSettings } from "./config-types.ts";
import { CLAUDE_CODE } from "./data.ts";
import { MANAGED_FOLDERS } from "./instructions/data.ts";
import { isOn } from "./instructions/startup.ts";
import { mainCheckout } from "./instructions/worktree.ts";

/** The same object for all working directories that get the same layers. */
export interface ClaudeConfig {
  gitRoot: string | undefined;
  /** The valid layers, lowest first. */
  layers: ConfigNode[];
  merged: ConfigNode | undefined;
  user: ConfigNode | undefined;
  /** `~/.claude.json`. */
  state: ConfigNode | undefined;
  get(...key: KeyPath): ConfigNode | undefined;
  /** A variable from the settings' `env`, else from the process. */
  env(name: string): string | undefined;
  isOn(variable: string): boolean;
  /** A variable that holds a whole number above 0. */
  amount(variable: string): number | undefined;
  /** A value with the origin of the variable that decides it. */
  variable<Value>(name: string, value: Value): Setting<Value>;
  /** The project's file to which a new setting would go. A subfolder without settings of its own has none. */
  target: string | undefined;
  /** Where to write a key so that it takes effect. */
  placeFor(...key: KeyPath): Pick<LimitSetting, "target" | "caveat">;
  /** The remedy that sets a key, by default where it takes effect. An undefined value removes it. */
  set(key: KeyPath, value: unknown, path?: string): Remedy;
  /** The top of the project's settings, where a finding about a default points. */
  top: Place | undefined;
  /** What went wrong in reading the files. */
  faults: Loaded;
}

export type Layer = Loaded & { node?: ConfigNode };

export function configDir({ tree, env }: AgentContext): string {
  return env.CLAUDE_CONFIG_DIR ? resolve(env.CLAUDE_CONFIG_DIR) : child(tree.home, ".claude");
}

/** Strict JSON, though a BOM or an empty file is fine. */
export const parseConfig = oncePer((file: TextFile): Layer => {
  if (file.isUtf16) return { problems: [utf16ConfigProblem(CLAUDE_CODE, file)] };
  if (file.text.trim() === "") return {};
  const { node, fault } = parseJson(file, { mode: "json", allowBom: true });
  if (fault?.isOurLimit) return { unchecked: uncheckedBy(fault) };
  return fault ? { problems: [syntaxProblem(CLAUDE_CODE, fault, "JSON", "discards")] } : { node };
});

const parseSettings = oncePer((file: TextFile): Layer => {
  const layer = parseConfig(file);
  return layer.node ? validSettings(layer.node) : layer;
});

const NEEDS_OWN_SETTINGS =
  "It must go in the start folder's own .claude/settings.json, since the root's does not apply there.";

function placeIn(path: string | undefined, key: KeyPath): Pick<LimitSetting, "target" | "caveat"> {
  if (path === undefined) return { caveat: NEEDS_OWN_SETTINGS };
  const caveat = path.endsWith(".local.json")
    ? "That file is personal, so this changes nothing for others."
    : undefined;
  return { target: { path, key }, caveat };
}

function buildConfig(context: AgentContext, files: TextFile[], target?: string, gitRoot?: string): ClaudeConfig {
  const { tree } = context;
  const parsed = files.map(parseSettings);
  const layers = parsed.flatMap(({ node }) => node ?? []);
  const all = mergeLayers(layers, "concatenate");
  const layerAt = (path: string): ConfigNode | undefined => layers.find(({ file }) => file.path === path);
  const stateFile = tree.read(child(context.env.CLAUDE_CONFIG_DIR ? configDir(context) : tree.home, ".claude.json"));
  const state = stateFile && parseConfig(stateFile);
  const atRoot = (name: string): TextFile | undefined => tree.read(child(gitRoot ?? tree.root, `.claude/${name}`));
  const projectFile = target ? tree.read(target) : (atRoot("settings.json") ?? atRoot("settings.local.json"));
  const top = projectFile && topOf(projectFile.path);
  const env = (name: string): string | undefined => all?.get("env", name)?.value?.toString() ?? context.env[name];
  const pathOf = (key: KeyPath): string | undefined => all?.get(...key)?.file.path ?? target;
  return {
    gitRoot,
    layers,
    merged: all,
    user: layerAt(child(configDir(context), "settings.json")),
    state: state?.node,
    get: (...key) => all?.get(...key),
    env,
    isOn: (name) => isOn(env(name)),
    amount: (name) => Math.max(0, Number.parseInt(env(name) ?? "", 10)) || undefined,
    variable: (name, value) => {
      const setting = settingOf(name, value, all?.get("env", name), top);
      return setting.origin === "default" && env(name) ? { ...setting, origin: "environment" } : setting;
    },
    target,
    placeFor: (...key) => placeIn(pathOf(key), key),
    set(key, value, path = pathOf(key)) {
      const { target: place, caveat } = placeIn(path, key);
      const step = value === undefined ? `Remove ${keyName(key)}` : `Set ${keyName(key)} to ${JSON.stringify(value)}`;
      if (!place) return { text: `${step}.`, caveat };
      const text = `${step} ${value === undefined ? "from" : "in"} ${tree.show(place.path)}.`;
      return { text, caveat, edits: [{ ...place, value }] };
    },
    top,
    faults: merged([...parsed, { unchecked: state?.unchecked }]),
  };
}

const configsOf = oncePer((_: AgentContext) => new Map<string, ClaudeConfig>());

export function loadConfig(context: AgentContext, cwd: string): ClaudeConfig {
  const { tree } = context;
  const gitRoot = nearestMarked(tree, cwd);
  const shared = child(cwd, ".claude/settings.json");
  const rootLocal = child(mainCheckout(tree, gitRoot) ?? gitRoot ?? cwd, ".claude/settings.local.json");
  const local = child(cwd, ".claude/settings.local.json");
  const managed = MANAGED_FOLDERS.map((folder) => child(folder, "managed-settings.json"));
  const paths = unique([child(configDir(context), "settings.json"), shared, rootLocal, local, ...managed]);
  const files = paths.flatMap((path) => tree.read(path) ?? []);
  // Only the root's local settings reach a package that has none of its own, and those are no place for a team's.
  const target = cwd === (gitRoot ?? cwd) || tree.isFile(shared) ? shared : undefined;
  const key = [target, gitRoot, ...files.map(({ path }) => path)].join("\0");
  return cached(configsOf(context), key, () => buildConfig(context, files, target, gitRoot));
}

/** Takes a variable away, from the settings or from the shell. */
export function unsetVariable(config: ClaudeConfig, name: string): Remedy {
  if (!config.get("env", name)) return { text: `Unset ${name} in your environment.` };
  return config.set(["env", name], undefined);
}

/** Takes a key out of the file that holds it. */
export function removeKey(node: ConfigNode, text: string): Remedy {
  return { text, edits: [{ path: node.file.path, key: node.key, value: undefined }] };
}
