import { list } from "../../base/words.ts";
import { listPrice } from "../../prompt/price.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import { automaticCaching } from "../../prompt/routes.ts";
import type { Compaction, OutputCap, Setting, Settings, Thinking } from "../../prompt/settings.ts";
import type { AgentContext } from "../shared/agent.ts";
import { modelSetting, NEEDS_WINDOW, settingOf } from "../shared/settings.ts";
import { type CodexConfig, countAt, trustCaveat } from "./config.ts";
import {
  BYTES_PER_TOKEN,
  COMPACTION_SHARE,
  catalogEntry,
  DEFAULT_MODEL,
  type Model,
  OTHER_MODEL,
  TOOL_OUTPUT_LIMIT,
} from "./data.ts";

/** Sets keys. Changing one that is already written needs no more trust than it has now. */
function remedyOf(
  context: AgentContext,
  config: CodexConfig,
  values: Record<string, string | number>,
  ending = "",
): Remedy {
  const entries = Object.entries(values);
  const added = Object.keys(values).find((name) => !config.get(name));
  return {
    text: `Set ${list(entries.map(([name, value]) => `${name} to ${JSON.stringify(value)}`))}${ending}.`,
    caveat: added && trustCaveat(context, config.targetOf(added)),
    edits: entries.map(([name, value]) => ({ ...config.targetOf(name), value })),
  };
}

function thinkingOf(context: AgentContext, config: CodexConfig, model: Model): Setting<Thinking> | undefined {
  const name = "model_reasoning_effort";
  const written = config.get(name);
  const effort = written?.string ?? model.effort;
  if (effort === undefined) return undefined;
  const sideEffect = effort === "ultra" ? "It also has the model hand work to subagents unasked." : undefined;
  const thinking: Thinking = effort === "none" ? { mode: "off" } : { mode: "effort", effort, sideEffect };
  const remedy = remedyOf(context, config, { [name]: "medium" }, ", and raise it for the tasks that need more");
  return { ...settingOf(name, thinking, written, config.top), remedy };
}

const WINDOW = "model_context_window";
const TRIGGER = "model_auto_compact_token_limit";

const latestTrigger = (window: number): number => Math.floor(window * COMPACTION_SHARE);

/** Each has a remedy where the window reaches into a dearer tier. */
function windowAndCompaction(
  context: AgentContext,
  config: CodexConfig,
  model: string,
): Required<Pick<Settings, "window" | "compaction">> {
  const entry = catalogEntry(model);
  const size = Math.min(countAt(config, WINDOW) ?? entry.window, entry.maxWindow);
  const written = countAt(config, TRIGGER);
  const triggerTokens = Math.min(written ?? size, latestTrigger(size));
  const window = settingOf(WINDOW, size, config.get(WINDOW), config.top);
  const postpone: Compaction["postpone"] = ({ withRoom }) => {
    const wider = Math.ceil(withRoom / COMPACTION_SHARE / 1000) * 1000;
    const isTooSmall = latestTrigger(size) < withRoom;
    if (isTooSmall && wider > entry.maxWindow) return [];
    const values = {
      ...(isTooSmall && { [WINDOW]: wider }),
      ...(written !== undefined && written < withRoom && { [TRIGGER]: withRoom }),
    };
    const remedy = remedyOf(context, config, values);
    return [isTooSmall && entry === OTHER_MODEL ? { ...remedy, caveat: remedy.caveat ?? NEEDS_WINDOW } : remedy];
  };
  const compaction = settingOf(TRIGGER, { isOn: true, triggerTokens, postpone }, config.get(TRIGGER), config.top);
  const threshold = listPrice(model)?.tiers[1]?.above;
  if (threshold === undefined || size <= threshold) return { window, compaction };
  const earlier = { [TRIGGER]: latestTrigger(threshold) };
  // A written trigger that the smaller window would overrule has to come down with it.
  const smaller = { [WINDOW]: threshold, ...((written ?? 0) > latestTrigger(threshold) && earlier) };
  return {
    window: { ...window, remedy: remedyOf(context, config, smaller) },
    compaction: { ...compaction, remedy: remedyOf(context, config, earlier) },
  };
}

function outputCapOf(context: AgentContext, config: CodexConfig, model: Model): Setting<OutputCap> {
  const name = "tool_output_token_limit";
  const defaultLimit = model === OTHER_MODEL ? TOOL_OUTPUT_LIMIT / BYTES_PER_TOKEN : TOOL_OUTPUT_LIMIT;
  const cap: OutputCap = {
    of: "a tool result",
    unit: "token",
    limit: countAt(config, name) ?? defaultLimit,
    defaultLimit,
  };
  return {
    ...settingOf(name, cap, config.get(name), config.top),
    remedy: remedyOf(context, config, { [name]: defaultLimit }, ", the default"),
  };
}

export function settingsOf(
  context: AgentContext,
  config: CodexConfig,
): Settings & Required<Pick<Settings, "model" | "window">> {
  const model = modelSetting(context, config.get("model"), DEFAULT_MODEL);
  const entry = catalogEntry(model.value);
  const provider = config.get("model_provider");
  return {
    model,
    provider: provider?.string ? settingOf("model_provider", provider.string, provider) : undefined,
    ...windowAndCompaction(context, config, model.value),
    thinking: thinkingOf(context, config, entry),
    outputCaps: [outputCapOf(context, config, entry)],
    caching: settingOf("prompt cache", automaticCaching(model.value)),
  };
}
