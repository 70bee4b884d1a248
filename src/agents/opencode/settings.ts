import { type ConfigNode, keyName } from "../../parse/node.ts";
import { breakpointCaching, familyCaching } from "../../prompt/routes.ts";
import type { Caching, OutputCap, Setting, Settings } from "../../prompt/settings.ts";
import { settingOf } from "../shared/settings.ts";
import type { ActiveAgent } from "./active-agent.ts";
import { compactionSettings } from "./compaction.ts";
import type { Config } from "./config.ts";
import { TOOL_OUTPUT } from "./data.ts";
import { isDisabled } from "./environment.ts";
import { remedyOf, switchedOff } from "./remedies.ts";
import { optionsOf, thinkingOf } from "./thinking.ts";

function settingAt<Value>(config: Config, key: string[], value: Value, advised: unknown): Setting<Value> {
  return {
    ...settingOf(keyName(key), value, config.root.get(...key), config.top),
    remedy: remedyOf(config, [[key, advised]]),
  };
}

/** An option that marks the end of the request for the cache, in place of OpenCode's own breakpoints. */
export function cacheControlOf(active: ActiveAgent): ConfigNode | undefined {
  return active.model.provider.endsWith("anthropic") ? optionsOf(active)?.get("cacheControl") : undefined;
}

function cachingOf(active: ActiveAgent): Setting<Caching> | undefined {
  const { id, provider } = active.model;
  const caching = familyCaching(`${provider}/${id}`);
  if (caching?.mode !== "breakpoints") return caching && settingOf("prompt cache", caching);
  const ttl = cacheControlOf(active)?.get("ttl");
  return settingOf("cacheControl.ttl", breakpointCaching(ttl?.string === "1h" ? "long" : "short"), ttl);
}

/** There is a cap on lines too, but raising it alone lets no more bytes through. */
function outputCap(config: Config): Setting<OutputCap> {
  const [key, defaultLimit] = [["tool_output", "max_bytes"], TOOL_OUTPUT.bytes];
  const limit = config.root.get(...key)?.number ?? defaultLimit;
  return settingAt(config, key, { of: "tool output", unit: "byte", limit, defaultLimit }, defaultLimit);
}

export function settingsOf(active: ActiveAgent): Settings {
  const { config, model } = active;
  return {
    model: model.setting,
    thinking: thinkingOf(active),
    caching: cachingOf(active),
    ...compactionSettings(active),
    pruning: isDisabled(config.context, "PRUNE")
      ? switchedOff("PRUNE", false)
      : settingAt(config, ["compaction", "prune"], config.root.get("compaction", "prune")?.boolean ?? false, true),
    outputCaps: [outputCap(config)],
  };
}
