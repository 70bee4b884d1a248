import type { Remedy } from "../../prompt/remedy.ts";
import { automaticCaching } from "../../prompt/routes.ts";
import type { Compaction, OutputCap, Setting, Settings, Thinking } from "../../prompt/settings.ts";
import type { AgentContext } from "../shared/agent.ts";
import { settingOf } from "../shared/settings.ts";
import { expandVariables, type GeminiConfig } from "./config.ts";
import {
  COMPRESSION_THRESHOLD,
  DEFAULT_MODEL,
  familyOf,
  MODEL_ALIASES,
  OLDER,
  OLDER_THINKING_BUDGET,
  READ_LIMITS,
  TOOL_OUTPUT_LIMIT,
  WINDOWS,
} from "./data.ts";

/** Keeps a Gemini window's context under the 200,000 tokens past which Pro models charge more. */
const MODEST_THRESHOLD = 0.18;

function namedModel({ model, env }: AgentContext, config: GeminiConfig): Setting<string> {
  if (model) return { name: "model.name", value: model, origin: "flag" };
  if (env.GEMINI_MODEL) return { name: "GEMINI_MODEL", value: env.GEMINI_MODEL, origin: "environment" };
  const written = config.get("model", "name");
  const name = expandVariables(written?.string ?? "", env);
  return name && name !== "auto" ? settingOf("model.name", name, written) : settingOf("model.name", DEFAULT_MODEL);
}

function modelOf(context: AgentContext, config: GeminiConfig): Setting<string> {
  const named = namedModel(context, config);
  return { ...named, value: MODEL_ALIASES.get(named.value) ?? named.value };
}

function thinkingOf(config: GeminiConfig, model: string): Setting<Thinking> {
  const overrides = config.get("modelConfigs", "customOverrides")?.items ?? [];
  const isOlder = familyOf(model) === OLDER;
  const written = overrides
    .filter((override) => override.get("match", "model")?.string === model)
    .map((override) => override.get("modelConfig", "generateContentConfig", "thinkingConfig"))
    .flatMap((chosen) => chosen?.get(isOlder ? "thinkingBudget" : "thinkingLevel") ?? [])
    .at(-1);
  if (!isOlder) {
    const effort = written?.string?.toLowerCase() ?? "high";
    const thinkingConfig = { thinkingLevel: "LOW" };
    const override = { match: { model }, modelConfig: { generateContentConfig: { thinkingConfig } } };
    const list = config.targetOf("modelConfigs", "customOverrides");
    const remedy = written
      ? { text: 'Set thinkingLevel to "LOW".', edits: [{ path: written.file.path, key: written.key, value: "LOW" }] }
      : {
          text: `Add ${JSON.stringify(override, null, 1).replace(/\s+/g, " ")} to the list modelConfigs.customOverrides.`,
          edits: [{ ...list, key: [...list.key, overrides.length], value: override }],
        };
    const thinking: Thinking = { mode: "effort", effort, isTop: effort === "high" };
    return { ...settingOf("thinkingLevel", thinking, written, config.top), remedy };
  }
  const budgetTokens = written?.number ?? OLDER_THINKING_BUDGET;
  const thinking: Thinking =
    budgetTokens > 0 ? { mode: "budget", budgetTokens } : { mode: budgetTokens ? "adaptive" : "off" };
  const remedy = written && {
    text: `Set thinkingBudget to ${OLDER_THINKING_BUDGET}, the default.`,
    edits: [{ path: written.file.path, key: written.key, value: OLDER_THINKING_BUDGET }],
  };
  return { ...settingOf("thinkingBudget", thinking, written, config.top), remedy };
}

function compactionOf(config: GeminiConfig, window: number): Setting<Compaction> {
  const key = ["model", "compressionThreshold"];
  const written = config.get(...key)?.number ? config.get(...key) : undefined;
  const share = written?.number ?? COMPRESSION_THRESHOLD;
  const setShare = (value: number): Remedy => ({
    text: `Set model.compressionThreshold to ${value}; it is a fraction of the window.`,
    edits: [{ ...config.targetOf(...key), value }],
  });
  const postpone: Compaction["postpone"] = ({ withRoom }) => {
    const later = Math.ceil((100 * withRoom) / window) / 100;
    return later < 1 ? [setShare(later)] : [];
  };
  const compaction = share < 1 ? { isOn: true, triggerTokens: Math.round(share * window), postpone } : { isOn: false };
  return { ...settingOf(key.join("."), compaction, written, config.top), remedy: setShare(MODEST_THRESHOLD) };
}

function outputCapOf(config: GeminiConfig): Setting<OutputCap> {
  const key = ["tools", "truncateToolOutputThreshold"];
  const written = config.get(...key);
  const chosen = written?.number ?? TOOL_OUTPUT_LIMIT;
  const limit = chosen > 0 ? chosen : Infinity;
  const cap: OutputCap = {
    of: "shell and MCP output",
    unit: "character",
    limit,
    defaultLimit: TOOL_OUTPUT_LIMIT,
    ceiling: READ_LIMITS.resultBytes,
  };
  const remedy = {
    text: `Set ${key.join(".")} to ${TOOL_OUTPUT_LIMIT}, the default.`,
    edits: [{ ...config.targetOf(...key), value: TOOL_OUTPUT_LIMIT }],
  };
  return { ...settingOf(key.join("."), cap, written, config.top), remedy };
}

export function settingsOf(context: AgentContext, config: GeminiConfig): Settings & Required<Pick<Settings, "model">> {
  const model = modelOf(context, config);
  const window = model.value.startsWith("gemma-4") ? WINDOWS.gemma : WINDOWS.gemini;
  return {
    model,
    window: settingOf("context window", window),
    thinking: thinkingOf(config, model.value),
    caching: settingOf("prompt cache", automaticCaching(model.value)),
    compaction: compactionOf(config, window),
    outputCaps: [outputCapOf(config)],
  };
}
