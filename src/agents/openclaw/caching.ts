import type { ConfigKey } from "../../edits/edit.ts";
import type { ConfigNode } from "../../parse/node.ts";
import { automaticCaching, breakpointCaching, needsBreakpoints } from "../../prompt/routes.ts";
import type { Billing, Caching, Setting } from "../../prompt/settings.ts";
import type { AgentContext } from "../shared/agent.ts";
import { settingOf } from "../shared/settings.ts";
import { type Markers, markersOf } from "./cache-routes.ts";
import { rootOf, targetOf, variableOf } from "./config.ts";
import { RETENTIONS } from "./data.ts";
import type { Model } from "./models.ts";
import { ownPrice } from "./prices.ts";
import type { Profile } from "./profiles.ts";

const KEY = "cacheRetention";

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

/** Without markers the provider caches as it likes, whatever the retention. */
function cachingOn(markers: Markers | undefined, { setting }: Model, retention: string | undefined): Caching {
  if (!markers) return needsBreakpoints(setting.value) ? { mode: "automatic" } : automaticCaching(setting.value);
  if (retention !== "long") return breakpointCaching(retention === "none" ? "none" : "short");
  if (markers.hasLong === undefined) return { ...breakpointCaching("short"), mayOutlast: true };
  return breakpointCaching(markers.hasLong ? "long" : "short");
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
  const markers = markersOf(model, config.release);
  const isLongByVariable = markers?.readsVariable && variableOf(context, root, "OPENCLAW_CACHE_RETENTION") === "long";
  const caching = cachingOn(markers, model, retention ?? (isLongByVariable ? "long" : undefined));
  const setting = settingOf(KEY, caching, markers && written, root.nearest(...modelKey).place);
  const remedy = written && { text: `Set ${KEY} to "short".`, edits: [{ ...targetOf(written), value: "short" }] };
  return {
    setting: caching.mode === "off" ? { ...setting, remedy } : setting,
    longTarget: markers?.hasLong ? target : undefined,
  };
}

/** The settings that price a request to a model other than the main one. */
export function billingOf(context: AgentContext, profile: Profile, model: Model): Billing {
  const { setting } = cachingOf(context, profile, rootOf(profile.config), model);
  return { model: model.setting, price: ownPrice(model), caching: setting };
}
