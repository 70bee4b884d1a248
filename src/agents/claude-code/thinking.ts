import type { ConfigNode, KeyPath } from "../../parse/node.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import type { Setting, Thinking } from "../../prompt/settings.ts";
import { settingOf } from "../shared/settings.ts";
import type { Setup } from "./setup.ts";

/** The levels that a settings file takes. */
export const EFFORTS = ["low", "medium", "high", "xhigh"];
const EFFORT = "CLAUDE_CODE_EFFORT_LEVEL";
const BUDGET = "MAX_THINKING_TOKENS";
const DEFAULT_BUDGET = 31_999;
const MODEST_BUDGET = 10_000;

function writtenEffort({ config, model }: Setup): ConfigNode | undefined {
  return config.layers
    .flatMap((layer) => [
      layer === config.user && model.ignoresUserEffort ? undefined : layer.get("effortLevel"),
      layer.get("modelSettings", model.id, "effortLevel"),
    ])
    .findLast((node) => EFFORTS.includes(node?.string ?? ""));
}

function effortOf(setup: Setup): Setting<Thinking> {
  const { config, model } = setup;
  const toMedium = (effort: string | undefined, key: KeyPath, path?: string): Remedy | undefined =>
    effort === "low" || effort === "medium" ? undefined : config.set(key, "medium", path);
  const variable = config.env(EFFORT)?.toLowerCase() ?? "";
  if ([...EFFORTS, "max"].includes(variable)) {
    const remedy = toMedium(variable, ["env", EFFORT]);
    return { ...config.variable(EFFORT, { mode: "effort", effort: variable }), remedy };
  }
  const written = writtenEffort(setup);
  const effort = written?.string ?? model.effort;
  const thinking: Thinking = { mode: written ? "effort" : "adaptive", effort };
  const remedy = toMedium(effort, written?.key ?? ["effortLevel"], written?.file.path ?? config.target);
  return { ...settingOf("effortLevel", thinking, written, config.top), remedy };
}

export function thinkingOf(setup: Setup): Setting<Thinking> {
  const { config, model } = setup;
  if (model.thinking === "always") return effortOf(setup);
  const enabled = config.get("alwaysThinkingEnabled");
  const budgetTokens = config.amount(BUDGET);
  if (config.env(BUDGET)?.trim() === "0") return config.variable(BUDGET, { mode: "off" });
  if (enabled?.boolean === false && !budgetTokens) return settingOf("alwaysThinkingEnabled", { mode: "off" }, enabled);
  const isFixed = model.thinking === "either" && config.isOn("CLAUDE_CODE_DISABLE_ADAPTIVE_THINKING");
  if (model.thinking !== "budget" && !isFixed) return effortOf(setup);
  return {
    ...config.variable(BUDGET, { mode: "budget", budgetTokens: budgetTokens ?? DEFAULT_BUDGET }),
    remedy: config.set(["env", BUDGET], String(MODEST_BUDGET)),
  };
}
