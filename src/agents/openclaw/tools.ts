import { sum } from "../../base/collections.ts";
import type { Unchecked } from "../../base/limits.ts";
import { globMatcher, uncheckedPatterns } from "../../files/glob.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { AgentContext } from "../shared/agent.ts";
import { NEWEST, type Recorded } from "./data.ts";
import type { Model } from "./models.ts";
import { type Profile, settingAt } from "./profiles.ts";
import {
  BRIDGES,
  IMAGE_TOOLS,
  NARROWED_SIZES,
  PROFILE_TOOLS,
  type Surface,
  TOOL_GROUPS,
  TOOL_PROFILES,
  TOOL_SIZES,
  type ToolProfile,
  UNDEFERRED,
  WITHHELD,
} from "./tool-data.ts";

/** The names in a policy that stand for every MCP tool. */
const SERVER_GROUPS = ["bundle-mcp", "group:plugins"];
const LOCAL_PROVIDERS = ["ollama", "lmstudio"];

export interface Tools {
  profile: ToolProfile;
  surface: Surface;
  /** The built-in tools that the agent may use, deferred or not. */
  names: string[];
  /** How many of them the policy allows, whatever the mode and the model. */
  allowed: number;
  deferred: number;
  /** Of the definitions that are sent. */
  tokens: number;
  /** Whether the policy lets an MCP tool of this name through. */
  allowsServerTool(name: string): boolean;
  unchecked: Unchecked[];
}

export function toolsOfProfile(recorded: Recorded, profile: ToolProfile): readonly string[] {
  return PROFILE_TOOLS[recorded][profile] ?? Object.keys(TOOL_SIZES[recorded]);
}

function matcherOf(list: ConfigNode | undefined): (name: string) => boolean {
  const written = (list?.strings ?? []).map((name) => name.trim().toLowerCase());
  const names = written.flatMap((name) => [name, ...(TOOL_GROUPS.get(name) ?? [])]);
  const matches = globMatcher(names.filter((name) => name.includes("*")));
  return (name) => names.includes(name) || matches(name);
}

/** Each layer can only narrow what the ones before it allow. */
function filterOf(layer: ConfigNode, groups: readonly string[] = []): (name: string) => boolean {
  const [allows, alsoAllows, denies] = [
    matcherOf(layer.get("allow")),
    matcherOf(layer.get("alsoAllow")),
    matcherOf(layer.get("deny")),
  ];
  const isOpen = !layer.get("allow")?.items.length;
  return (name) =>
    ![name, ...groups].some(denies) && (isOpen || [name, ...groups].some((each) => allows(each) || alsoAllows(each)));
}

function usesCodeMode(profile: Profile, model: Model, setting: (key: string) => ConfigNode | undefined): boolean {
  const written = settingAt(profile, "models", model.setting.value, "codeMode") ?? setting("codeMode");
  const byDefault = profile.config.release.hasAutoCodeMode && "auto";
  const choice = written ? (written.get("enabled") ?? written).value : byDefault;
  // With no config in view the model is a guess, so its surface would be one too.
  return (
    choice === true ||
    (choice === "auto" &&
      model.prefersCodeMode &&
      (profile.config.root !== undefined || model.setting.origin === "flag"))
  );
}

function searchBridge({ config }: Profile, model: Model, written: ConfigNode | undefined): number | undefined {
  if (!written) {
    const { toolSearch } = config.release;
    const isOn = toolSearch === "always" || (toolSearch === "local models" && LOCAL_PROVIDERS.includes(model.provider));
    return isOn ? BRIDGES.search : undefined;
  }
  if ((written.get("enabled") ?? written).boolean === false) return undefined;
  return (written.get("mode")?.string ?? "code") === "code" ? BRIDGES.searchByCode : BRIDGES.search;
}

/** The agent's own `tools`, then the shared one. */
export function toolLayers({ entry, config }: Profile): ConfigNode[] {
  return [entry?.get("tools"), config.root?.get("tools")].flatMap((layer) => layer ?? []);
}

export function toolsOf({ mode }: AgentContext, profile: Profile, model: Model, layers = toolLayers(profile)): Tools {
  const { release } = profile.config;
  const sizes = TOOL_SIZES[release.recorded];
  const byProvider = layers.flatMap(
    (layer) => layer.get("byProvider", model.setting.value) ?? layer.get("byProvider", model.provider) ?? [],
  );
  const setting = (key: string, from = layers): ConfigNode | undefined =>
    from.map((layer) => layer.get(key)).find(Boolean);
  const profileIn = (from: ConfigNode[]): ToolProfile =>
    TOOL_PROFILES.find((name) => name === setting("profile", from)?.string) ?? "full";

  const chosen = [profileIn(layers), profileIn(byProvider)];
  const isAdded = matcherOf(setting("alsoAllow"));
  const filters = [...layers, ...byProvider].map((layer) => filterOf(layer));
  const serverFilters = [...layers, ...byProvider].map((layer) => filterOf(layer, SERVER_GROUPS));
  const allowed = Object.keys(sizes)
    .filter((name) => isAdded(name) || chosen.every((each) => toolsOfProfile(release.recorded, each).includes(name)))
    .filter((name) => filters.every((passes) => passes(name)));
  const names = allowed.filter(
    (name) => !WITHHELD[mode]?.includes(name) && (model.seesImages || !IMAGE_TOOLS.includes(name)),
  );

  const canDefer = release.recorded === NEWEST && names.length > 0;
  const isCode = canDefer && usesCodeMode(profile, model, setting);
  const bridge = isCode ? BRIDGES.code : canDefer ? searchBridge(profile, model, setting("toolSearch")) : undefined;
  const surface = bridge === undefined ? "direct" : isCode ? "code" : "search";
  const defined = surface === "direct" ? names : names.filter((name) => UNDEFERRED[surface].includes(name));
  const narrowest = TOOL_PROFILES.find((name) => chosen.includes(name)) ?? "full";
  const narrowed = release.recorded === NEWEST ? NARROWED_SIZES[narrowest] : undefined;
  return {
    profile: narrowest,
    surface,
    names,
    allowsServerTool: (name) => serverFilters.every((passes) => passes(name.toLowerCase())),
    allowed: allowed.length,
    deferred: names.length - defined.length,
    tokens: sum(defined, (name) => narrowed?.[name] ?? sizes[name] ?? 0) + (bridge ?? 0),
    unchecked: [...layers, ...byProvider]
      .flatMap((layer) => ["allow", "alsoAllow", "deny"].flatMap((key) => layer.get(key)?.items ?? []))
      .flatMap(({ file, string = "" }) => (string.includes("*") ? uncheckedPatterns(file, [string]) : [])),
  };
}
