import { type ConfigNode, keyName } from "../../parse/node.ts";
import { listPrice, type Price } from "../../prompt/price.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import type { Compaction, Setting, Settings } from "../../prompt/settings.ts";
import type { AgentContext } from "../shared/agent.ts";
import { setKeyAt } from "../shared/ignored-settings.ts";
import { NEEDS_WINDOW, settingOf } from "../shared/settings.ts";
import { anthropicAuth } from "./caching.ts";
import { remedyOf, targetOf } from "./config.ts";
import { NEWEST, RESERVE } from "./data.ts";
import { type Model, referenceOf } from "./models.ts";
import { type Profile, settingAt } from "./profiles.ts";

const COMPACTION = ["agents", "defaults", "compaction"];
/** The reserve holds the model's answer, so we propose none smaller than this. */
const LEAST_RESERVE = 4096;

/** A small model of the same provider, so that the user's credentials serve for it too. */
const SMALL_MODELS = new Map([
  ["anthropic", "anthropic/claude-haiku-4-5"],
  ["openai", "openai/gpt-6-luna"],
]);

/** With a remedy where the window reaches into a dearer tier. */
export function windowSetting(profile: Profile, root: ConfigNode, model: Model, own?: Price): Setting<number> {
  const { window, declared } = model;
  const value = (own ?? listPrice(model.id))?.tiers[1]?.above;
  if (value === undefined || window.value <= value) return window;
  const parent = profile.config.release.recorded === NEWEST ? declared : undefined;
  const written = settingAt(profile, "contextTokens") ?? declared?.get("contextTokens");
  const target = written
    ? targetOf(written)
    : targetOf(parent ?? root, ...(parent ? [] : ["agents", "defaults"]), "contextTokens");
  const remedy = remedyOf([{ ...target, value }]);
  return { ...window, at: window.at ?? (declared ?? root.nearest("agents", "defaults")).place, remedy };
}

function reserveOf({ config }: Profile, root: ConfigNode, window: number): number {
  const written = (key: string): number | undefined => root.get(...COMPACTION, key)?.number;
  const floor = written("reserveTokensFloor") ?? RESERVE.tokens;
  const reserve = Math.max(written("reserveTokens") ?? RESERVE.oldTokens, floor);
  return config.release.recorded === NEWEST ? Math.min(reserve, Math.floor(window * RESERVE.mostOfWindow)) : reserve;
}

/** Raises each written size that holds the window down. The window of a catalog's model is what it is. */
function widerWindow(profile: Profile, root: ConfigNode, { declared }: Model, tokens: number): Remedy[] {
  const size = tokens + reserveOf(profile, root, tokens / (1 - RESERVE.mostOfWindow));
  const written = [settingAt(profile, "contextTokens"), declared?.get("contextTokens"), declared?.get("contextWindow")];
  const edits = written.flatMap((node) => (node?.number && node.number < size ? setKeyAt(node, size) : []));
  return edits.length ? [{ ...remedyOf(edits), caveat: declared && NEEDS_WINDOW }] : [];
}

/** The larger of two keys counts. The newest version has neither. */
function smallerReserve({ config }: Profile, root: ConfigNode, value: number): Remedy[] {
  if (config.release.recorded === NEWEST) return [];
  const keys = ["reserveTokens", "reserveTokensFloor"];
  return [remedyOf(keys.map((key) => ({ ...targetOf(root, ...COMPACTION, key), value })))];
}

function triggerOf(profile: Profile, root: ConfigNode, model: Model): Setting<Compaction> {
  const { window } = model;
  const enabled = root.get(...COMPACTION, "enabled");
  if (enabled?.boolean === false) {
    const remedy = remedyOf([setKeyAt(enabled, true)]);
    return { ...settingOf(keyName(enabled.key), { isOn: false }, enabled), remedy };
  }
  const room = window.value - reserveOf(profile, root, window.value);
  const postpone: Compaction["postpone"] = ({ least, withRoom }) => {
    const wider = widerWindow(profile, root, model, withRoom);
    const spare = window.value - withRoom;
    if (spare >= LEAST_RESERVE) return [...smallerReserve(profile, root, spare), ...wider];
    const helps = window.value - LEAST_RESERVE > Math.max(least, room);
    return helps ? [...wider, ...smallerReserve(profile, root, LEAST_RESERVE)] : wider;
  };
  const value = { isOn: true, triggerTokens: room > 0 ? room : undefined, postpone };
  return settingOf(window.name, value, undefined, root.nearest(...COMPACTION).place);
}

function summariserOf(profile: Profile, root: ConfigNode, model: Model): Setting<string | null> {
  const key = [...COMPACTION, "model"];
  const written = root.get(...key);
  const chosen = written?.string ? referenceOf(profile, written.string) : model.setting.value;
  const setting = settingOf(
    keyName(key),
    chosen === model.setting.value ? null : chosen,
    written,
    root.nearest(...key).place,
  );
  const value = model.hasCustomUrl ? undefined : SMALL_MODELS.get(model.provider);
  if (value === model.setting.value) return setting;
  const remedy = value
    ? remedyOf([{ ...targetOf(root, ...key), value }])
    : { text: `Set ${keyName(key)} to a cheaper model.` };
  return { ...setting, remedy };
}

/** A plugin that takes over the context compacts in its own way. */
export function compactionOf(
  profile: Profile,
  root: ConfigNode,
  model: Model,
): Pick<Settings, "compaction" | "compactionModel"> {
  if ((root.get("plugins", "slots", "contextEngine")?.string ?? "legacy") !== "legacy") return {};
  const compaction = triggerOf(profile, root, model);
  return { compaction, compactionModel: summariserOf(profile, root, model) };
}

/** Unset, it is on only with Anthropic credentials, which may be out of our view. */
export function pruningOf(context: AgentContext, root: ConfigNode): Setting<boolean> | undefined {
  const key = ["agents", "defaults", "contextPruning", "mode"];
  const written = root.get(...key);
  if (!written && !anthropicAuth(context, root)) return undefined;
  const remedy = remedyOf([{ ...targetOf(root, ...key), value: "cache-ttl" }]);
  return { ...settingOf(keyName(key), written?.string !== "off", written, root.nearest(...key).place), remedy };
}
