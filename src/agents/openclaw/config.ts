import { list } from "../../base/words.ts";
import type { ConfigKey, SetKey } from "../../edits/edit.ts";
import { child, dirname } from "../../files/paths.ts";
import { TextFile } from "../../files/text-file.ts";
import { ConfigNode, type KeyPath, keyName } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { checkConfig } from "./config-checks.ts";
import { NEWEST, RETIRED_DEFAULTS, type Release, releaseOf } from "./data.ts";
import { IncludeReader } from "./includes.ts";
import { ignoredValues, misspeltParams } from "./misspelt-settings.ts";
import { schemaProblems } from "./schema-checks.ts";

export interface ConfigFile {
  file: TextFile;
  stateDir: string;
  /** Whether this machine's OpenClaw reads it, so that its paths hold as written. */
  isLive: boolean;
}

export interface OpenClawConfig extends Loaded {
  /** With includes and variables resolved. Absent where there is no config, or it does not parse. */
  root?: ConfigNode;
  /** With includes resolved, and variables as written. */
  written?: ConfigNode;
  stateDir: string;
  version: string;
  /** Whether the user or the config names the version. */
  isVersionStated: boolean;
  release: Release;
}

type Variables = (name: string) => string | undefined;

/** From the environment, else from the config's own `env`. */
export function variableOf({ env }: AgentContext, root: ConfigNode | undefined, name: string): string | undefined {
  return env[name] ?? (root?.get("env", "vars", name) ?? root?.get("env", name))?.string;
}

/** What to look settings up in. Where there is no config, an empty one gives every default. */
export function rootOf({ root, stateDir }: OpenClawConfig): ConfigNode {
  return root ?? new ConfigNode(new Map(), new TextFile(child(stateDir, "openclaw.json"), ""));
}

/** A variable that is not set stays as written. */
export function expandText(text: string, variable: Variables): string {
  return text.replace(/\$(\$?)\{([A-Z_][A-Z0-9_]*)\}/g, (written, isEscaped, name) =>
    isEscaped ? written.slice(1) : variable(name) || written,
  );
}

function expandVariables(node: ConfigNode, variable: Variables): ConfigNode {
  if (node.type === "array") return node.with(node.items.map((item) => expandVariables(item, variable)));
  if (node.type === "object") {
    return node.with(new Map(node.entries.map(([key, value]) => [key, expandVariables(value, variable)])));
  }
  return node.string === undefined ? node : node.with(expandText(node.string, variable));
}

/** What holds where we see no config. */
export function defaultConfig({ version }: Pick<AgentContext, "version">, stateDir: string): OpenClawConfig {
  return {
    stateDir,
    version: version ?? NEWEST,
    isVersionStated: version !== undefined,
    release: releaseOf(version ?? NEWEST),
  };
}

function problemsOf(
  root: ConfigNode,
  { release, version, isVersionStated }: OpenClawConfig,
  isPartial: boolean,
): Problem[] {
  const fatal = checkConfig(root, release);
  if (root.type !== "object") return fatal;
  // Some retired keys were valid only between the versions whose schemas we hold.
  const retired = RETIRED_DEFAULTS.map((key) => `agents.defaults.${key}`);
  const named = [...retired, ...fatal.map(({ subject }) => subject)];
  const refused = schemaProblems(root, isVersionStated ? version : undefined, isPartial, named);
  return [...fatal, ...refused, ...misspeltParams(root), ...ignoredValues(root)];
}

export function loadConfig(context: AgentContext, { file, stateDir, isLive }: ConfigFile): OpenClawConfig {
  const reader = new IncludeReader(context, dirname(file.path), isLive);
  const written = reader.read(file);
  const variable: Variables = (name) => variableOf(context, written, name);
  const root = written && expandVariables(written, variable);
  const touched = root?.get("meta", "lastTouchedVersion")?.string?.match(/^\d{4}\.\d+\.\d+/)?.[0];
  const config = defaultConfig({ version: context.version ?? touched }, stateDir);
  return {
    ...config,
    written,
    root: root?.type === "object" ? root : undefined,
    problems: [...reader.problems, ...(root ? problemsOf(root, config, reader.isPartial) : [])],
    unchecked: reader.unchecked,
    notCounted: reader.isPartial ? ["part of the config"] : [],
  };
}

/** Where to write a key below a node so that it takes effect, which may be in an included file. */
export function targetOf(node: ConfigNode, ...key: KeyPath): ConfigKey {
  const [first, ...rest] = key;
  const next = first === undefined ? undefined : node.get(first);
  return next ? targetOf(next, ...rest) : { path: node.file.path, key: [...node.key, ...key] };
}

/** A remedy whose words are made from its edits. */
export function remedyOf(edits: readonly SetKey[]): Remedy {
  const steps = edits.map(({ key, value }) => `${keyName(key)} to ${JSON.stringify(value)}`);
  return { text: `Set ${list(steps)}.`, edits };
}

/** A whole number above 0. OpenClaw does not start on anything else, so there is no behaviour to match. */
export function positive(node: ConfigNode | undefined): number | undefined {
  const value = node?.number;
  return value !== undefined && Number.isInteger(value) && value > 0 ? value : undefined;
}
