import { type ConfigNode, keyName } from "../../parse/node.ts";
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
  const toMedium = (path: string, key: ConfigNode["key"]): Remedy => ({
    text: `Set ${keyName(key)} to "medium" in ${setup.context.tree.show(path)}, and raise it for the tasks that need more.`,
    edits: [{ path, key, value: "medium" }],
  });
  const variable = config.env(EFFORT)?.toLowerCase() ?? "";
  if ([...EFFORTS, "max"].includes(variable)) {
    const { path, key } = config.targetOf("env", EFFORT);
    return { ...config.variable(EFFORT, { mode: "effort", effort: variable }), remedy: toMedium(path, key) };
  }
  const written = writtenEffort(setup);
  const thinking: Thinking = { mode: written ? "effort" : "adaptive", effort: written?.string ?? model.effort };
  const remedy = written
    ? toMedium(written.file.path, written.key)
    : {
        text: `Choose an effort: set effortLevel to "medium" in ${setup.context.tree.show(config.target)}.`,
        edits: [{ path: config.target, key: ["effortLevel"], value: "medium" }],
      };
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
    remedy: {
      text: `Set env.${BUDGET} to "${MODEST_BUDGET}".`,
      edits: [{ ...config.targetOf("env", BUDGET), value: String(MODEST_BUDGET) }],
    },
  };
}
