import { oncePer } from "../../base/collections.ts";
import { child } from "../../files/paths.ts";
import type { JsonDialect } from "../../parse/json.ts";
import { type ConfigNode, keyName, mergeLayers } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import { cachingFor } from "../../prompt/routes.ts";
import type { Setting, Settings } from "../../prompt/settings.ts";
import type { Limit, Start } from "../declared/declaration.ts";
import { type JsonKind, readLayers, serversInSettings } from "../declared/json-layers.ts";
import { foldersOf } from "../declared/start.ts";
import { ignoredSetting, setKeyAt } from "../shared/ignored-settings.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { modelSetting, settingOf } from "../shared/settings.ts";
import { CHARS_PER_TOKEN, COMPACTION_TOKENS, DEFAULT_EFFORT, DEFAULT_MODEL, DROID, HOOK_EVENTS } from "./data.ts";

/** Comments are allowed. A trailing comma or a BOM is not. */
export const DIALECT: JsonDialect = { mode: "jsonc" };

/** The value that breaks the schema of hooks, and what it must be. */
function hookFault(groups: ConfigNode): [ConfigNode, string] | undefined {
  if (groups.type !== "array") return [groups, "a list"];
  for (const group of groups.items) {
    const hooks = group.get("hooks");
    if (hooks?.type !== "array") return [group, 'a table with a list under "hooks"'];
    const matcher = group.get("matcher");
    if (matcher && matcher.type !== "string") return [matcher, "a string"];
    for (const hook of hooks.items) {
      const isCommand = hook.get("type")?.string === "command" && hook.get("command")?.type === "string";
      if (!isCommand) return [hook, 'a table with "type": "command" and a "command"'];
      const timeout = hook.get("timeout");
      if (timeout && timeout.type !== "number") return [timeout, "a number, without quotes"];
    }
  }
  return undefined;
}

function hookProblems(events: ConfigNode | undefined): Problem[] {
  return HOOK_EVENTS.flatMap((event): Problem[] => {
    const groups = events?.get(event);
    const [node, expected] = (groups && hookFault(groups)) ?? [];
    if (!node) return [];
    const subject = keyName(node.key);
    const message: Problem["message"] = (agents) => [`${subject} makes ${agents} ignore every hook in this file`];
    const remedy = { text: `Make it ${expected}.` };
    return [{ kind: "invalid-config", agent: DROID, at: node.place, subject, message, remedy }];
  });
}

function wrappedHooks(config: ConfigNode): Problem[] {
  const wrapper = config.get("hooks");
  if (!wrapper || !HOOK_EVENTS.some((event) => wrapper.get(event))) return [];
  const remedy = { text: 'Take the events out of "hooks", and put them at the top of the file.' };
  return [ignoredSetting(DROID, wrapper, "In hooks.json the events are the top-level keys.", remedy)];
}

const SETTINGS: JsonKind = {
  dialect: DIALECT,
  check: (config) => [...hookProblems(config.get("hooks")), ...serversInSettings(DROID, config)],
};
const HOOKS: JsonKind = { dialect: DIALECT, check: (config) => [...hookProblems(config), ...wrappedHooks(config)] };

/** The `.factory` folders, from the one that counts most to the personal one. */
export function factoryFolders(start: Start): string[] {
  return [...foldersOf("cwd-to-git-root", start), start.context.tree.home].map((folder) => child(folder, ".factory"));
}

/** An older file has the session's defaults at its top. */
function migrated(layer: ConfigNode): ConfigNode {
  return layer.merge(layer.get("sessionDefaultSettings") ?? layer.with(new Map()));
}

export const configOf = oncePer((start: Start): Loaded & { root?: ConfigNode; disabledSkills: string[] } => {
  const paths = (...names: string[]): string[] =>
    factoryFolders(start)
      .toReversed()
      .flatMap((folder) => names.map((name) => child(folder, name)));
  const settings = readLayers(start, paths("settings.json", "settings.local.json"), SETTINGS);
  const root = mergeLayers(settings.layers.map(migrated));
  const hasPlugins = root?.get("enabledPlugins")?.entries.some(([, { boolean }]) => boolean);
  const hasStyle = (root?.get("outputStyle")?.string ?? "default") !== "default";
  const notCounted = [...(hasPlugins ? ["plugins"] : []), ...(hasStyle ? ["the output style"] : [])];
  return {
    ...merged([settings, readLayers(start, paths("hooks.json"), HOOKS), { notCounted }]),
    root,
    disabledSkills: settings.layers.flatMap((layer) => layer.get("disabledSkills")?.strings ?? []),
  };
});

export function modelOf(start: Start): Setting<string> {
  const setting = modelSetting(start.context, configOf(start).root?.get("model"), DEFAULT_MODEL);
  return { ...setting, name: "sessionDefaultSettings.model", value: setting.value.replace(/^custom:/, "") };
}

function compactionLimit(start: Start): ConfigNode | undefined {
  const { root } = configOf(start);
  const written = root?.get("compactionTokenLimitPerModel", modelOf(start).value) ?? root?.get("compactionTokenLimit");
  return (written?.number ?? 0) > 0 ? written : undefined;
}

/** A listing's limit. Compacting later only to list more is poor advice, so it is raised no further than its default. */
export function listingLimit(start: Start, share: number): Limit {
  const written = compactionLimit(start);
  const limitAt = (tokens: number): number => Math.max(1, Math.floor(tokens * CHARS_PER_TOKEN * share));
  const raisedBy = written && {
    name: keyName(written.key),
    target: { path: written.file.path, key: written.key },
    max: limitAt(COMPACTION_TOKENS),
    valueFor: (limit: number) => Math.ceil(limit / (CHARS_PER_TOKEN * share)),
  };
  return { limit: limitAt(written?.number ?? COMPACTION_TOKENS), unit: "utf16", raisedBy };
}

export function settingsOf(start: Start): Settings {
  const model = modelOf(start);
  const written = configOf(start).root?.get("reasoningEffort");
  const effort = written?.string ?? DEFAULT_EFFORT;
  const remedy = written && { text: 'Set reasoningEffort to "medium".', edits: [setKeyAt(written, "medium")] };
  const thinking = ["off", "none"].includes(effort) ? ({ mode: "off" } as const) : { mode: "effort" as const, effort };
  return {
    model,
    thinking: { ...settingOf("sessionDefaultSettings.reasoningEffort", thinking, written), remedy },
    caching: settingOf("prompt cache", cachingFor(model.value, "long")),
  };
}
