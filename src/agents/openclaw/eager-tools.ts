import { sum } from "../../base/collections.ts";
import { list } from "../../base/words.ts";
import { keyName } from "../../parse/node.ts";
import type { Setting } from "../../prompt/settings.ts";
import type { AgentContext } from "../shared/agent.ts";
import { setKeyAt } from "../shared/ignored-settings.ts";
import { merged } from "../shared/loaded.ts";
import { settingOf } from "../shared/settings.ts";
import { basePrompt } from "./base-prompt.ts";
import { loadServers } from "./mcp.ts";
import type { Model } from "./models.ts";
import type { Profile } from "./profiles.ts";
import { type Tools, toolLayers, toolsOf } from "./tools.ts";

/** What `toolSearch` adds to each request, against the same config without it. */
export function eagerToolsOf(context: AgentContext, profile: Profile, model: Model): Setting<number> | undefined {
  const layers = toolLayers(profile);
  const switches = layers.flatMap((layer) => layer.get("toolSearch") ?? []);
  const [written] = switches;
  if (!written) return undefined;
  const chosen = toolsOf(context, profile, model);
  const usual = toolsOf(
    context,
    profile,
    model,
    layers.map((layer) => layer.without("toolSearch")),
  );
  if (chosen.surface !== "direct") return undefined;
  const sizeOf = (tools: Tools): number => {
    const { sources } = merged([...basePrompt(context, profile, model, tools), loadServers(context, profile, tools)]);
    return sum(sources, ({ tokens }) => tokens);
  };
  const added = sizeOf(chosen) - sizeOf(usual);
  if (added <= 0) return undefined;
  const text = `Remove ${list(switches.map(({ key }) => keyName(key)))}.`;
  return {
    ...settingOf(keyName(written.key), added, written),
    remedy: { text, edits: switches.map((node) => setKeyAt(node)) },
  };
}
