import type { ConfigKey } from "../../edits/edit.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Caching, Setting } from "../../prompt/settings.ts";
import type { AgentContext } from "../shared/agent.ts";
import { settingOf } from "../shared/settings.ts";
import { targetOf } from "./config.ts";
import { NEWEST, RETENTIONS } from "./data.ts";
import { GPT_FROM_5_6, type Model } from "./models.ts";
import type { Profile } from "./profiles.ts";

const KEY = "cacheRetention";
export const SHORT_SECONDS = 300;
export const LONG_SECONDS = 3600;
const OPENAI_LONG_SECONDS = 1800;

/** The values of the older `cacheControlTtl`. */
const OLD_RETENTIONS = new Map([
  ["5m", "short"],
  ["1h", "long"],
]);

export interface Cache {
  setting: Setting<Caching>;
  /** Where "long" would make the cache last an hour; absent where it would not. */
  longTarget?: ConfigKey;
}

/** How the user signs in to Anthropic, which moves some defaults as long as `agents.defaults` exists. */
export function anthropicAuth({ env }: AgentContext, root: ConfigNode): "key" | "oauth" | undefined {
  if (!root.get("agents", "defaults")) return undefined;
  const profiles = root.get("auth", "profiles")?.entries.map(([, profile]) => profile) ?? [];
  const mode = profiles.find((profile) => profile.get("provider")?.string === "anthropic")?.get("mode")?.string;
  if (mode) return mode === "api_key" ? "key" : "oauth";
  if (env.ANTHROPIC_OAUTH_TOKEN) return "oauth";
  return env.ANTHROPIC_API_KEY ? "key" : undefined;
}

function cachingFor(retention: string | undefined, { provider, id }: Model, hasLong: boolean): Caching {
  if (retention === "none") return { mode: "off" };
  const isLong = retention === "long";
  if (provider === "anthropic")
    return { mode: "breakpoints", lifetimeSeconds: isLong && hasLong ? LONG_SECONDS : SHORT_SECONDS };
  return {
    mode: "automatic",
    lifetimeSeconds: isLong && provider === "openai" && GPT_FROM_5_6.test(id) ? OPENAI_LONG_SECONDS : undefined,
  };
}

export function cachingOf(context: AgentContext, { entry, config }: Profile, root: ConfigNode, model: Model): Cache {
  const perModel = ["models", model.setting.value, "params"];
  const modelKey = ["agents", "defaults", ...perModel];
  const specific = [entry?.get("params"), entry?.get(...perModel), root.get(...modelKey)];
  // With an API key, OpenClaw itself writes "short" for the model, which hides the general value.
  const isHidden = model.provider === "anthropic" && anthropicAuth(context, root) === "key";
  const layers = [...specific, isHidden ? undefined : root.get("agents", "defaults", "params")];
  const first = (key: string, from = layers): ConfigNode | undefined =>
    from.map((params) => params?.get(key)).find(Boolean);
  const current = RETENTIONS.find((value) => value === first(KEY)?.string);
  const retention = current ?? (isHidden ? undefined : OLD_RETENTIONS.get(first("cacheControlTtl")?.string ?? ""));
  const written = retention === undefined ? undefined : first(current ? KEY : "cacheControlTtl");

  const highest = first(KEY, specific);
  const target = highest ? targetOf(highest) : targetOf(root, ...modelKey, KEY);
  const hasLong = model.provider === "anthropic" && (config.release.recorded === NEWEST || !model.hasCustomUrl);
  const setting = settingOf(KEY, cachingFor(retention, model, hasLong), written, root.nearest(...modelKey).place);
  const remedy = written && { text: `Set ${KEY} to "short".`, edits: [{ ...targetOf(written), value: "short" }] };
  return { setting: retention === "none" ? { ...setting, remedy } : setting, longTarget: hasLong ? target : undefined };
}
