import { list } from "../../base/words.ts";
import { type ConfigNode, keyName, mergeLayers } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { Setting, Thinking } from "../../prompt/settings.ts";
import { settingOf } from "../shared/settings.ts";
import type { ActiveAgent } from "./active-agent.ts";
import { ignored } from "./config-checks.ts";
import { MAX_THINKING_BUDGET } from "./data.ts";
import { hasPlaceholder } from "./placeholders.ts";
import { remedyOf } from "./remedies.ts";

const HIGH_BUDGET = Math.ceil(MAX_THINKING_BUDGET / 2);

function claudeVersion(id: string): number | undefined {
  const [, major, minor = "0"] = /claude-(?:[a-z]+-)?(\d+)(?:[.-](\d{1,2})(?!\d))?/.exec(id) ?? [];
  return major ? Number(`${major}.${minor}`) : undefined;
}

const isGemini3 = (id: string): boolean => id.includes("gemini-3");

function thinkingAt(effort: string, id: string): Thinking {
  if (effort === "none") return { mode: "off" };
  return { mode: "effort", effort, ...(isGemini3(id) && effort === "high" && { isTop: true }) };
}

/** Not every Gemini 3 model has a level between its lowest and its highest. */
const modestEffort = (id: string): string => (isGemini3(id) ? "low" : "medium");

/** Exact for Claude; for other models, every level that one of them has. */
function variantsOf(id: string): Map<string, Thinking> {
  const efforts = (...levels: string[]): Map<string, Thinking> =>
    new Map(levels.map((level) => [level, thinkingAt(level, id)]));
  const version = claudeVersion(id);
  if (version === undefined) return efforts("none", "minimal", "low", "medium", "high", "xhigh", "max");
  if (version >= 4.7) return efforts("low", "medium", "high", "xhigh", "max");
  if (version >= 4.6) return efforts("low", "medium", "high", "max");
  if (/opus-4.5/.test(id)) return efforts("low", "medium", "high");
  return new Map([
    ["high", { mode: "budget", budgetTokens: HIGH_BUDGET }],
    ["max", { mode: "budget", budgetTokens: MAX_THINKING_BUDGET }],
  ]);
}

function defaultOf(id: string): Thinking | undefined {
  const version = claudeVersion(id);
  if (version !== undefined) return { mode: version >= 5.1 ? "adaptive" : "off" };
  if (/gpt-5(?!-chat|-pro)/.test(id)) return { mode: "effort", effort: "medium" };
  return isGemini3(id) ? thinkingAt("high", id) : undefined;
}

/** The model's options, then the agent's, in which an unknown key is an option too. */
export function optionsOf({ config: { root }, agent, model }: ActiveAgent): ConfigNode | undefined {
  return mergeLayers([
    root.get(...model.key, "options"),
    root.get("agent", agent, "options"),
    root.get("agent", agent),
  ]);
}

function fromOptions(options: ConfigNode | undefined, id: string): Setting<Thinking> | undefined {
  const chosen = (node: ConfigNode, value: Thinking, advised: string | number, key = node.key): Setting<Thinking> => {
    const isJson = /\.jsonc?$/.test(node.file.path);
    const edits = isJson ? [{ path: node.file.path, key, value: advised }] : undefined;
    return {
      ...settingOf(keyName(node.key), value, node),
      remedy: { text: `Set ${keyName(key)} to ${JSON.stringify(advised)}.`, edits },
    };
  };
  const type = options?.get("thinking", "type");
  if (type?.string === "disabled") return settingOf(keyName(type.key), { mode: "off" }, type);
  const budget = options?.get("thinking", "budgetTokens") ?? options?.get("thinkingConfig", "thinkingBudget");
  if (budget?.number) return chosen(budget, { mode: "budget", budgetTokens: budget.number }, HIGH_BUDGET);
  const effort =
    options?.get("reasoningEffort") ?? options?.get("effort") ?? options?.get("thinkingConfig", "thinkingLevel");
  if (effort?.string) return chosen(effort, thinkingAt(effort.string, id), modestEffort(id));
  if (type?.string !== "adaptive") return undefined;
  return chosen(type, { mode: "adaptive" }, "medium", [...type.key.slice(0, -2), "effort"]);
}

export function thinkingOf(active: ActiveAgent): Setting<Thinking> | undefined {
  const { config, agent, model } = active;
  const key = ["agent", agent, "variant"];
  const variants = variantsOf(model.id);
  const ownModel = config.root.get("agent", agent, "model");
  const isOwnModel =
    ownModel !== undefined && (model.setting.origin !== "flag" || ownModel.string === model.setting.value);
  const variant = isOwnModel ? config.root.get(...key) : undefined;
  const remedy = remedyOf(config, [
    ...(isOwnModel ? [] : [[["agent", agent, "model"], `${model.provider}/${model.key.at(-1)}`] as const]),
    [key, variants.has("medium") ? modestEffort(model.id) : "high"],
  ]);
  const custom = fromOptions(
    variant?.string ? config.root.get(...model.key, "variants", variant.string) : undefined,
    model.id,
  );
  const level = variants.get(variant?.string ?? "");
  if (custom) return custom;
  if (level) return { ...settingOf(keyName(key), level, variant), remedy };
  const byDefault = defaultOf(model.id);
  return (
    fromOptions(optionsOf(active), model.id) ??
    (byDefault && { ...settingOf(keyName(key), byDefault, undefined, config.top), remedy })
  );
}

export function variantProblems({ config, roles }: ActiveAgent): Problem[] {
  return roles.flatMap(({ node }) => {
    const [variant, model] = [node?.get("variant"), node?.get("model")?.string];
    if (!variant?.string || hasPlaceholder(variant.string)) return [];
    if (model === undefined) {
      return [ignored(variant, "A variant counts only when the same agent sets its model.", 'Add "model" beside it.')];
    }
    const [, id] = /^anthropic\/(claude-(?:sonnet|haiku|opus(?!-4-5)).*)/.exec(model) ?? [];
    if (!id || config.root.get("provider", "anthropic", "models", id)) return [];
    const known = [...variantsOf(id).keys()];
    if (known.includes(variant.string) || variant.string === "default" || variant.string === "none") return [];
    return [ignored(variant, `${id} has no variant of that name.`, `Use ${list(known, Infinity, "or")}.`)];
  });
}
