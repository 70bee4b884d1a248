import type { ConfigNode } from "../../parse/node.ts";
import type { Setting } from "../../prompt/settings.ts";
import type { AgentContext } from "../shared/agent.ts";
import { modelSetting, settingOf } from "../shared/settings.ts";
import { positive } from "./config.ts";
import { NEWEST, OLDEST } from "./data.ts";
import { type Profile, settingAt } from "./profiles.ts";

const DEFAULT_MODELS = { [OLDEST]: "anthropic/claude-opus-4-6", [NEWEST]: "openai/gpt-6-astra" };
const DEFAULT_WINDOW = 200_000;

/** From the newest version's source. Each holds only while its model is listed in the config with no alias of its own. */
export const MODEL_ALIASES: ReadonlyMap<string, string> = new Map([
  ["opus", "anthropic/claude-opus-5"],
  ["sonnet", "anthropic/claude-sonnet-5"],
  ["gpt", "openai/gpt-5.4"],
  ["gpt-mini", "openai/gpt-5.4-mini"],
  ["gpt-nano", "openai/gpt-5.4-nano"],
  ["gemini", "google/gemini-3.1-pro-preview"],
  ["gemini-flash", "google/gemini-3-flash-preview"],
  ["gemini-flash-lite", "google/gemini-3.1-flash-lite"],
]);

export const CLAUDE_FROM_4_6 = /claude-[a-z]+-(?:4[-.][6-9]|[5-9])(?!\d)/;
export const GPT_FROM_5_5 = /gpt-(?:5\.[5-9]|[6-9])/;

/** The models that the bundled catalog marks for code mode, by provider, with the host of the vendor's endpoint. */
const CODE_MODE = new Map<string, { ids: RegExp; host: RegExp }>([
  ["anthropic", { ids: /^claude-(?:opus-4-8|[a-z]+-5)/, host: /api\.anthropic\.com/ }],
  ["openai", { ids: GPT_FROM_5_5, host: /api\.openai\.com/ }],
  ["google", { ids: /^gemini-3/, host: /generativelanguage\.googleapis\.com/ }],
  ["deepseek", { ids: /^deepseek-v4/, host: /api\.deepseek\.com/ }],
  ["kimi", { ids: /^k3/, host: /api\.kimi\.com/ }],
  ["minimax", { ids: /^minimax-m3/, host: /api\.minimax\.io/ }],
  ["moonshot", { ids: /^kimi-k3/, host: /api\.moonshot\.ai/ }],
  ["xiaomi", { ids: /^mimo-v2\.6/, host: /api\.xiaomimimo\.com/ }],
  ["zai", { ids: /^glm-5\.[1-3]/, host: /api\.z\.ai/ }],
]);

export interface Model {
  /** Its value is "provider/id". */
  setting: Setting<string>;
  provider: string;
  /** In lower case. */
  id: string;
  /** Its entry under `models.providers`. */
  declared?: ConfigNode;
  /** The API and the address that the config gives it. */
  api?: string;
  url?: string;
  window: Setting<number>;
  seesImages: boolean;
  hasCustomUrl: boolean;
  prefersCodeMode: boolean;
}

/** Resolves an alias, and names the provider of a bare id. */
export function referenceOf({ config }: Profile, written: string): string {
  if (written.includes("/")) return written;
  const listed = config.root?.get("agents", "defaults", "models")?.entries ?? [];
  const alias = written.toLowerCase();
  const builtIn = config.release.recorded === NEWEST ? MODEL_ALIASES.get(alias) : undefined;
  const aliased =
    listed.find(([, model]) => model.get("alias")?.string?.toLowerCase() === alias) ??
    listed.find(([id, model]) => id === builtIn && !model.get("alias"));
  return aliased?.[0] ?? `${/^(?:gpt|o\d)/.test(written) ? "openai" : "anthropic"}/${written}`;
}

function catalogWindow({ config }: Profile, id: string): number {
  if (config.release.recorded === NEWEST && GPT_FROM_5_5.test(id)) return 272_000;
  if (/(?:^|\/)gemini-/.test(id)) return 1_048_576;
  return CLAUDE_FROM_4_6.test(id) ? 1_000_000 : DEFAULT_WINDOW;
}

function windowOf(profile: Profile, id: string, declared: ConfigNode | undefined): Setting<number> {
  const own = [declared?.get("contextTokens"), declared?.get("contextWindow")].find(positive);
  const window = positive(own) ?? catalogWindow(profile, id);
  const ceiling = settingAt(profile, "contextTokens");
  const written = (positive(ceiling) ?? window) < window ? ceiling : own;
  return settingOf(String(written?.key.at(-1) ?? "contextTokens"), positive(written) ?? window, written);
}

export function modelOf(context: AgentContext, profile: Profile): Model {
  const { root, release } = profile.config;
  const written = [profile.entry?.get("model"), root?.get("agents", "defaults", "model")]
    .map((node) => node?.get("primary") ?? node)
    .find((node) => node?.string);
  return modelNamed(profile, modelSetting(context, written, DEFAULT_MODELS[release.recorded]));
}

export function modelNamed(profile: Profile, chosen: Setting<string>): Model {
  const { root } = profile.config;
  const value = referenceOf(profile, chosen.value);
  const [provider = "", id = ""] = value.toLowerCase().split(/\/(.*)/);
  const route = root?.get("models", "providers", provider);
  const declared = route?.get("models")?.items.find((model) => model.get("id")?.string?.toLowerCase() === id);
  const url = route?.get("baseUrl")?.string;
  const vendor = CODE_MODE.get(provider);
  const hasCustomUrl = url !== undefined && !vendor?.host.test(url);
  const isInCatalog = /^(?:claude|gpt|gemini)-/.test(id);
  const flag = declared?.get("compat", "codeMode")?.string;
  return {
    setting: { ...chosen, value },
    provider,
    id,
    declared,
    api: (declared?.get("api") ?? route?.get("api"))?.string,
    url,
    window: windowOf(profile, id, declared),
    seesImages: declared?.get("input")?.strings?.includes("image") ?? (!declared || isInCatalog),
    hasCustomUrl,
    prefersCodeMode: flag ? flag === "preferred" : !hasCustomUrl && Boolean(vendor?.ids.test(id)),
  };
}
