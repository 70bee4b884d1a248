import type { Compaction, Setting, Settings, Thinking } from "../../prompt/settings.ts";
import type { AgentContext } from "../shared/agent.ts";
import { modelSetting, settingOf } from "../shared/settings.ts";
import { type CodexConfig, countAt } from "./config.ts";
import { CACHE_SECONDS, COMPACTION_SHARE, catalogEntry, DEFAULT_MODEL, type Model } from "./data.ts";

function thinkingOf(config: CodexConfig, model: Model): Setting<Thinking> | undefined {
  const name = "model_reasoning_effort";
  const written = config.get(name);
  const effort = written?.string ?? model.effort;
  if (effort === undefined) return undefined;
  const sideEffect = effort === "ultra" ? "It also has the model hand work to subagents unasked." : undefined;
  const thinking: Thinking = effort === "none" ? { mode: "off" } : { mode: "effort", effort, sideEffect };
  const remedy = {
    text: `Set ${name} to "medium", and raise it for the tasks that need more.`,
    changes: [{ ...config.targetOf(name), value: "medium" }],
  };
  return { ...settingOf(name, thinking, written, config.top), remedy };
}

function compactionOf(config: CodexConfig, window: number): Setting<Compaction> {
  const name = "model_auto_compact_token_limit";
  const triggerTokens = Math.min(countAt(config, name) ?? window, Math.floor(window * COMPACTION_SHARE));
  return settingOf(name, { isOn: true, triggerTokens }, config.get(name), config.top);
}

export function settingsOf(
  context: AgentContext,
  config: CodexConfig,
): Settings & Required<Pick<Settings, "model" | "window">> {
  const model = modelSetting(context, config.get("model"), DEFAULT_MODEL);
  const entry = catalogEntry(model.value);
  const window = Math.min(countAt(config, "model_context_window") ?? entry.window, entry.maxWindow);
  return {
    model,
    window: settingOf("model_context_window", window, config.get("model_context_window"), config.top),
    thinking: thinkingOf(config, entry),
    compaction: compactionOf(config, window),
    caching: settingOf("prompt cache", { mode: "automatic", lifetimeSeconds: CACHE_SECONDS }),
  };
}
