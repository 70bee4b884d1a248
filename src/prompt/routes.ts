import { priceKey } from "./price.ts";
import type { Caching } from "./settings.ts";

export const SHORT_SECONDS = 300;
export const LONG_SECONDS = 3600;

/** How each family of models caches, on any route. From the vendors' docs of 2026; the first match holds. */
const FAMILIES: readonly (readonly [model: RegExp, caching: Caching])[] = [
  [/claude|^(?:opus|sonnet|haiku|fable|mythos)/, { mode: "breakpoints", lifetimeSeconds: SHORT_SECONDS }],
  [/^gpt-(?:5-[6-9](?!\d)|[6-9])/, { mode: "automatic", lifetimeSeconds: 1800, mayOutlast: true }],
  [/^(?:gpt-|o\d|gemini)/, { mode: "automatic" }],
];

/** The providers whose own API takes Anthropic's breakpoints, whatever the model is called. */
const ANTHROPIC_ROUTE = /^(?:[\w-]*-)?anthropic(?:-[\w-]*)?[/:]/i;

/** The cache that a model's vendor offers by default. Undefined for a family that we do not know. */
export function familyCaching(model: string): Caching | undefined {
  const key = ANTHROPIC_ROUTE.test(model) ? "claude" : priceKey(model);
  return FAMILIES.find(([pattern]) => pattern.test(key))?.[1];
}

/** Whether a model caches only what the agent marks with breakpoints. */
export function needsBreakpoints(model: string): boolean {
  return familyCaching(model)?.mode === "breakpoints";
}

/** The seconds that an entry lasts from its last use unless more is asked for. Undefined where none is promised. */
export function cacheLifetime(model: string): number | undefined {
  return familyCaching(model)?.lifetimeSeconds;
}

/** The breakpoints that an agent sets: none, or those that last five minutes or an hour. */
export type Retention = "none" | "short" | "long";

export function breakpointCaching(retention: Retention): Caching {
  if (retention === "none") return { mode: "off" };
  return { mode: "breakpoints", lifetimeSeconds: retention === "long" ? LONG_SECONDS : SHORT_SECONDS };
}

/** The cache that an agent gets. A model that needs no breakpoints caches the same under every retention. */
export function cachingFor(model: string, retention: Retention = "short"): Caching {
  return needsBreakpoints(model) ? breakpointCaching(retention) : automaticCaching(model);
}

/** The cache of an agent that leaves all caching to the provider. */
export function automaticCaching(model: string): Caching {
  return { ...familyCaching(model), mode: "automatic" };
}

/** Whether a request finds the entry of one this much earlier. Undefined where it may or may not. */
export function findsCache({ mode, lifetimeSeconds, mayOutlast }: Caching, gapSeconds: number): boolean | undefined {
  if (mode === "off") return false;
  if (lifetimeSeconds === undefined) return undefined;
  return gapSeconds < lifetimeSeconds || (mayOutlast ? undefined : false);
}
