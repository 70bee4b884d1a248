import { unique } from "../../base/collections.ts";
import type { ConfigKey } from "../../edits/edit.ts";
import { child, dirname, resolve, resolveWritten } from "../../files/paths.ts";
import type { Place, TextFile } from "../../files/text-file.ts";
import { type ConfigNode, type KeyPath, mergeLayers } from "../../parse/node.ts";
import type { Environment } from "../../prompt/server.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { merged } from "../shared/loaded.ts";
import { checkSettings } from "./config-checks.ts";
import { CONTEXT_FILE, SYSTEM_FOLDER } from "./data.ts";
import { geminiHome, parseSettings, uncheckedHomeFiles } from "./home.ts";
import { isTrusted } from "./trust.ts";

export interface GeminiConfig extends Required<Loaded> {
  cwd: string;
  isTrusted: boolean;
  /** Lowest first. */
  layers: ConfigNode[];
  /** The names of context files, in the order tried. */
  fileNames: string[];
  /** What marks a project's root; undefined for the default. */
  markers: string[] | undefined;
  /** The working directory, then the folders that were added to it. */
  workspace: string[];
  /** The effective value, after all layers. */
  get(...key: KeyPath): ConfigNode | undefined;
  /** A list to which each layer adds. */
  gather(...key: KeyPath): string[];
  /** Where to write a key so that it takes effect. */
  targetOf(...key: KeyPath): ConfigKey;
  /** The top of the highest layer, where a new setting would go. */
  top: Place | undefined;
}

/** Fills in `$NAME`, `${NAME}` and `${NAME:-fallback}`. One that is not set stays as written. */
export function expandVariables(text: string, env: Environment): string {
  return text.replace(/\$(\w+)|\$\{(\w+)(?::-([^{}]*))?\}/g, (written, bare, braced, fallback) => {
    const value = env[bare ?? braced];
    return fallback === undefined ? (value ?? written) : value || fallback;
  });
}

/** A value that may be one string or a list of them. */
export function oneOrMany(node: ConfigNode | undefined): string[] | undefined {
  return node?.string ? [node.string] : node?.strings;
}

export function projectSettingsPath(cwd: string): string {
  return child(cwd, ".gemini/settings.json");
}

export function loadConfig(context: AgentContext, cwd: string): GeminiConfig {
  const { tree, env } = context;
  const systemPath = resolve(env.GEMINI_CLI_SYSTEM_SETTINGS_PATH ?? child(SYSTEM_FOLDER, "settings.json"));
  const defaultsPath = resolve(
    env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH ?? child(dirname(systemPath), "system-defaults.json"),
  );
  const [userPath, projectPath] = [child(geminiHome(context), "settings.json"), projectSettingsPath(cwd)];
  const filesAt = (paths: string[]): TextFile[] => unique(paths).flatMap((path) => tree.read(path) ?? []);
  const nodesOf = (files: TextFile[]): ConfigNode[] =>
    files.flatMap((file) => parseSettings(file).node ?? []).filter(({ type }) => type === "object");

  const ownFiles = filesAt([defaultsPath, userPath, systemPath]);
  const allFiles = filesAt([defaultsPath, userPath, projectPath, systemPath]);
  const trusted = isTrusted(context, mergeLayers(nodesOf(ownFiles)), cwd);
  const layers = nodesOf(trusted ? allFiles : ownFiles);
  const effective = mergeLayers(layers);
  const gather = (...key: KeyPath): string[] => layers.flatMap((layer) => layer.get(...key)?.strings ?? []);
  const names = oneOrMany(effective?.get("context", "fileName")) ?? [];
  const added = gather("context", "includeDirectories").map((path) =>
    resolveWritten(expandVariables(path, env), cwd, tree.home),
  );
  return {
    cwd,
    isTrusted: trusted,
    layers,
    fileNames: unique([...names.map((name) => expandVariables(name, env).trim()).filter(Boolean), CONTEXT_FILE]),
    markers: effective?.get("context", "memoryBoundaryMarkers")?.strings,
    workspace: unique([cwd, ...added]),
    get: (...key) => effective?.get(...key),
    gather,
    targetOf: (...key) => ({ path: effective?.get(...key)?.file.path ?? (trusted ? projectPath : userPath), key }),
    top: effective?.place,
    // An untrusted project's file is parsed too, so a fault in it still stops the agent.
    ...merged([...allFiles.map(checkSettings), { unchecked: uncheckedHomeFiles(context) }]),
  };
}
