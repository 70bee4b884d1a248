import { keyName } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { Caching, Compaction, OutputCap, Setting, Settings } from "../../prompt/settings.ts";
import { settingOf } from "../shared/settings.ts";
import type { Config } from "./config.ts";
import { ignored } from "./config-checks.ts";
import { LIMITS, type Limit, OUTPUT_TOKENS, RESERVED_TOKENS, TOOL_OUTPUT } from "./data.ts";
import { isDisabled } from "./environment.ts";
import { textOf } from "./placeholders.ts";
import { remedyOf } from "./remedies.ts";
import type { Session } from "./session.ts";
import { optionsOf, thinkingOf } from "./thinking.ts";

function settingAt<Value>(config: Config, key: string[], value: Value, safe: unknown): Setting<Value> {
  return {
    ...settingOf(keyName(key), value, config.root.get(...key), config.top),
    remedy: remedyOf(config, [[key, safe]]),
  };
}

function switchedOff<Value>(feature: string, value: Value): Setting<Value> {
  const name = `OPENCODE_DISABLE_${feature}`;
  return { name, value, origin: "environment", remedy: { text: `Unset ${name}.` } };
}

function limitOf({ config, model }: Session): Limit | undefined {
  const known = LIMITS.find(([pattern]) => pattern.test(`${model.provider}/${model.id}`))?.[1];
  const field = (name: keyof Limit): number | undefined =>
    config.root.get(...model.key, "limit", name)?.number ?? known?.[name];
  const context = field("context");
  return context ? { context, input: field("input"), output: field("output") || OUTPUT_TOKENS } : undefined;
}

function triggerOf({ context, root }: Config, limit: Limit): number {
  const output = Math.min(limit.output, Number(context.env.OPENCODE_EXPERIMENTAL_OUTPUT_TOKEN_MAX) || OUTPUT_TOKENS);
  const reserved = root.get("compaction", "reserved")?.number ?? Math.min(RESERVED_TOKENS, output);
  return Math.max(0, limit.input ? limit.input - reserved : limit.context - output);
}

function compactionOf(config: Config, limit: Limit | undefined): Setting<Compaction> {
  if (isDisabled(config.context, "AUTOCOMPACT")) return switchedOff("AUTOCOMPACT", { isOn: false });
  const isOn = config.root.get("compaction", "auto")?.boolean ?? true;
  if (!isOn) return settingAt(config, ["compaction", "auto"], { isOn }, true);
  const value = { isOn, triggerTokens: limit && triggerOf(config, limit) };
  const reserved = limit?.input ? config.root.get("compaction", "reserved") : undefined;
  const text = limit?.input
    ? "compaction.reserved moves that point: the more is reserved, the earlier it comes."
    : "The model's limit.context, under provider in opencode.json, moves that point.";
  return {
    ...settingOf(reserved ? "compaction.reserved" : "compaction.auto", value, reserved, config.top),
    remedy: { text },
  };
}

function cachingOf(session: Session): Setting<Caching> | undefined {
  const { id, provider } = session.model;
  if (provider !== "anthropic" && !/claude|anthropic/.test(id)) {
    return /gpt|gemini|^o\d/.test(id) ? settingOf("prompt cache", { mode: "automatic" }) : undefined;
  }
  const ttl = provider.endsWith("anthropic") ? optionsOf(session)?.get("cacheControl", "ttl") : undefined;
  return settingOf(
    "cacheControl.ttl",
    { mode: "breakpoints", lifetimeSeconds: ttl?.string === "1h" ? 3600 : 300 },
    ttl,
  );
}

function outputCap(config: Config, unit: "line" | "byte"): Setting<OutputCap> {
  const [key, defaultLimit] = [["tool_output", `max_${unit}s`], TOOL_OUTPUT[`${unit}s`]];
  const limit = config.root.get(...key)?.number ?? defaultLimit;
  return settingAt(config, key, { of: "tool output", unit, limit, defaultLimit }, defaultLimit);
}

export function settingsOf(session: Session): Settings {
  const { config, model } = session;
  const { context, root, top } = config;
  const limit = limitOf(session);
  const windowKey = [...model.key, "limit", "context"];
  const summariser = root.get("agent", "compaction", "model");
  return {
    model: model.setting,
    window: limit && settingOf(keyName(windowKey), limit.context, root.get(...windowKey), top),
    thinking: thinkingOf(session),
    caching: cachingOf(session),
    compaction: compactionOf(config, limit),
    compactionModel: {
      ...settingOf("agent.compaction.model", textOf(context, summariser) ?? null, summariser, top),
      remedy: { text: "Set agent.compaction.model to a cheaper provider/model whose window is as large." },
    },
    pruning: isDisabled(context, "PRUNE")
      ? switchedOff("PRUNE", false)
      : settingAt(config, ["compaction", "prune"], root.get("compaction", "prune")?.boolean ?? false, true),
    outputCaps: [outputCap(config, "line"), outputCap(config, "byte")],
  };
}

/** The reserve is taken from a model's input limit, which Anthropic's models lack. */
export function reserveProblems(session: Session): Problem[] {
  const { config, model } = session;
  const [reserved, limit] = [config.root.get("compaction", "reserved"), limitOf(session)];
  if (!reserved || !limit || limit.input || model.setting.origin === "default") return [];
  const why = `It applies only to a model with an input limit, and ${model.id} has none.`;
  return [ignored(reserved, why, `To compact earlier, lower ${keyName([...model.key, "limit", "context"])}.`)];
}
