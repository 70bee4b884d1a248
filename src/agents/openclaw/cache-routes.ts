import { needsBreakpoints } from "../../prompt/routes.ts";
import { NEWEST, type Release } from "./data.ts";
import type { Model } from "./models.ts";

/** The providers for which OpenClaw takes "short" when nothing is written, which hides OPENCLAW_CACHE_RETENTION. */
const DIRECT = ["anthropic", "anthropic-vertex"];
const OWN_HOSTS = /\/\/(?:api\.anthropic\.com|(?:[\w-]+-)?aiplatform\.googleapis\.com)(?:[:/]|$)/;

/** How OpenClaw marks a request for the cache, on the way to one model. */
export interface Markers {
  /** Whether "long" makes an entry last an hour. Undefined on a route that we do not know. */
  hasLong: boolean | undefined;
  /** Whether OPENCLAW_CACHE_RETENTION counts where the config says nothing. */
  readsVariable?: boolean;
}

/** From the docs and the source of the newest version. Undefined on a route without markers. */
export function markersOf(
  { provider, setting, declared, api, url, hasCustomUrl }: Model,
  release: Release,
): Markers | undefined {
  if (DIRECT.includes(provider)) return { hasLong: release.recorded === NEWEST || !hasCustomUrl };
  if (!needsBreakpoints(setting.value)) return undefined;
  if (provider === "amazon-bedrock") return { hasLong: true };
  if (api === "anthropic-messages") return { hasLong: true, readsVariable: OWN_HOSTS.test(url ?? "") };
  const compat = declared?.get("compat");
  const takesLong = compat?.get("supportsLongCacheRetention")?.boolean;
  if (url ? url.includes("openrouter.ai") : provider === "openrouter") return { hasLong: takesLong ?? true };
  if (provider === "deepinfra" || compat?.get("cacheControlFormat")?.string === "anthropic")
    return { hasLong: takesLong ?? false };
  // A proxy that speaks OpenAI's API gets no markers, though it may add its own.
  return api?.startsWith("openai") || (provider === "openrouter" && url) ? undefined : { hasLong: undefined };
}
