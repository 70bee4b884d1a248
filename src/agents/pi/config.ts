import { oncePer } from "../../base/collections.ts";
import { child, resolveWritten } from "../../files/paths.ts";
import type { JsonDialect } from "../../parse/json.ts";
import { type ConfigNode, mergeLayers } from "../../parse/node.ts";
import { cachingFor } from "../../prompt/routes.ts";
import type { Setting, Settings, Thinking } from "../../prompt/settings.ts";
import type { Start } from "../declared/declaration.ts";
import { foreignKeys, type JsonKind, type Layers, readLayers, serversInSettings } from "../declared/json-layers.ts";
import { setKeyAt } from "../shared/ignored-settings.ts";
import { modelSetting, settingOf } from "../shared/settings.ts";
import { ALWAYS_THINKS, ASSUMED_MODEL, DEFAULT_THINKING, DEFAULT_TOOLS, PI } from "./data.ts";

export const DIALECT: JsonDialect = { mode: "json", allowBom: true };

const OWN_WORDS = { model: "defaultModel", provider: "defaultProvider", thinkingLevel: "defaultThinkingLevel" };

const SETTINGS: JsonKind = {
  dialect: DIALECT,
  check: (config) => [...foreignKeys(PI, config, OWN_WORDS), ...serversInSettings(PI, config)],
};

/** The personal folder, then the project's. Only a `.pi` in the start folder itself counts. */
export function piFolders({ context: { tree, env }, cwd }: Start): [personal: string, project: string] {
  return [resolveWritten(env.PI_CODING_AGENT_DIR || "~/.pi/agent", cwd, tree.home), child(cwd, ".pi")];
}

export const configOf = oncePer((start: Start): Layers & { root?: ConfigNode } => {
  const { tree } = start.context;
  const folders = piFolders(start);
  const paths = folders.map((folder) => child(folder, "settings.json"));
  const read = readLayers(start, paths, SETTINGS);
  const hasAny = (key: string): boolean => read.layers.some((layer) => layer.get(key)?.items.length);
  const hasCode = hasAny("extensions") || folders.some((folder) => tree.isFolder(child(folder, "extensions")));
  const notCounted = [...(hasCode ? ["what extensions add"] : []), ...(hasAny("packages") ? ["packages"] : [])];
  return { ...read, root: mergeLayers(read.layers), notCounted };
});

/** Plain names replace the tools so far. `+name` adds one, and `-name` takes one away. */
export function toolsOf(start: Start): string[] {
  let tools = DEFAULT_TOOLS;
  for (const layer of configOf(start).layers) {
    const entries = layer.get("defaultTools")?.strings;
    if (!entries) continue;
    const plain = entries.filter((entry) => !/^[+-]/.test(entry));
    if (plain.length > 0 || entries.length === 0) tools = plain;
    for (const entry of entries.filter((each) => !plain.includes(each))) {
      const others = tools.filter((name) => name !== entry.slice(1));
      tools = entry.startsWith("+") ? [...others, entry.slice(1)] : others;
    }
  }
  return tools;
}

export function modelOf(start: Start): Setting<string> {
  const setting = modelSetting(start.context, configOf(start).root?.get("defaultModel"), ASSUMED_MODEL);
  return { ...setting, name: "defaultModel" };
}

export function settingsOf(start: Start): Settings {
  const { root } = configOf(start);
  const model = modelOf(start);
  const provider = root?.get("defaultProvider");
  const written =
    root?.get("modelThinkingLevels", `${provider?.string ?? "anthropic"}/${model.value}`) ??
    root?.get("defaultThinkingLevel");
  const level = written?.string ?? DEFAULT_THINKING;
  const effort = ALWAYS_THINKS.test(model.value) && ["off", "minimal"].includes(level) ? "low" : level;
  const thinking: Thinking = effort === "off" ? { mode: "off" } : { mode: "effort", effort };
  const remedy = written && { text: `Set it to "${DEFAULT_THINKING}".`, edits: [setKeyAt(written, DEFAULT_THINKING)] };
  const retention = start.context.env.PI_CACHE_RETENTION === "long" ? "long" : "short";
  return {
    model,
    provider: provider?.string ? settingOf("defaultProvider", provider.string, provider) : undefined,
    thinking: { ...settingOf("defaultThinkingLevel", thinking, written), remedy },
    caching: settingOf("PI_CACHE_RETENTION", cachingFor(model.value, retention)),
  };
}
