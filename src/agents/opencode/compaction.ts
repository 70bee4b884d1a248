import { number } from "../../base/words.ts";
import { keyName } from "../../parse/node.ts";
import { listPrice } from "../../prompt/price.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import type { Compaction, Setting, Settings } from "../../prompt/settings.ts";
import { NEEDS_WINDOW, settingOf } from "../shared/settings.ts";
import type { ActiveAgent } from "./active-agent.ts";
import type { Config } from "./config.ts";
import { ignored } from "./config-checks.ts";
import { LIMITS, type Limit, OUTPUT_TOKENS, RESERVED_TOKENS, SUMMARISERS } from "./data.ts";
import { isDisabled } from "./environment.ts";
import { textOf } from "./placeholders.ts";
import { isInCatalog } from "./providers.ts";
import { type KeyValue, remedyOf, switchedOff } from "./remedies.ts";

/** Compaction follows the request that crosses its trigger, so the trigger needs room below a price tier. */
const SHARE_OF_TIER = 0.9;

/** The share of a small window that we advise keeping for the answer. */
const ANSWER_SHARE = 1 / 8;

function limitOf({ config, model }: ActiveAgent): Limit | undefined {
  const known = LIMITS.find(([pattern]) => pattern.test(`${model.provider}/${model.id}`))?.[1];
  const field = (name: keyof Limit): number | undefined =>
    config.root.get(...model.key, "limit", name)?.number ?? known?.[name];
  const context = field("context");
  return context ? { context, input: field("input"), output: field("output") || OUTPUT_TOKENS } : undefined;
}

/** Negative where the room for the answer is more than the whole window. */
function triggerOf({ context, root }: Config, limit: Limit): number {
  const output = Math.min(limit.output, Number(context.env.OPENCODE_EXPERIMENTAL_OUTPUT_TOKEN_MAX) || OUTPUT_TOKENS);
  const reserved = root.get("compaction", "reserved")?.number ?? Math.min(RESERVED_TOKENS, output);
  return limit.input ? limit.input - reserved : limit.context - output;
}

/** What makes compaction come before the model's price rises. Empty where it does already. */
function belowTier({ config, model }: ActiveAgent, limit: Limit): KeyValue[] {
  const tier = listPrice(model.id)?.tiers[1]?.above;
  if (!tier || triggerOf(config, limit) <= tier) return [];
  if (limit.input) return [[["compaction", "reserved"], limit.input - Math.round(tier * SHARE_OF_TIER)]];
  const key = [...model.key, "limit"];
  const context: KeyValue = [[...key, "context"], tier];
  // A limit must have both numbers.
  return config.root.get(...key, "output") ? [context] : [context, [[...key, "output"], limit.output]];
}

/** A reserve is lowered no further than its default, and only a limit that the user declared is raised. */
function postponeTo({ config, model }: ActiveAgent, limit: Limit, tokens: number): Remedy[] {
  const spare = (limit.input ?? 0) - tokens;
  if (spare >= RESERVED_TOKENS) return [remedyOf(config, [[["compaction", "reserved"], spare]])];
  const key = [...model.key, "limit"];
  const name = limit.input ? "input" : "context";
  if (!config.root.get(...key, name)) return [];
  const size = (limit.input || limit.context) + tokens - triggerOf(config, limit);
  const names = limit.input && limit.context < size ? [name, "context"] : [name];
  return [
    {
      ...remedyOf(
        config,
        names.map((each) => [[...key, each], size]),
      ),
      caveat: NEEDS_WINDOW,
    },
  ];
}

/** A window of 0, which is also that of a model that neither the catalog nor the config gives one, never fills. */
function windowless({ config, model }: ActiveAgent): Setting<Compaction> | undefined {
  const entry = config.root.get(...model.key);
  const context = entry?.get("limit", "context");
  const isUnset = entry && !entry.get("limit") && !isInCatalog(model.provider);
  if (!isUnset && context?.number !== 0) return undefined;
  const cause = `${isUnset ? "This model has no limit, so its window counts as 0. " : ""}Compaction never starts in a window of 0.`;
  const text = `Under ${keyName(model.key)}, set limit.context to the model's window and limit.output to its longest answer.`;
  const node = context ?? entry;
  return { ...settingOf(keyName(node?.key ?? model.key), { isOn: false, cause }, node), remedy: { text } };
}

/** Set where the room that is kept for the answer takes half of a declared window or more. */
function crowdedByAnswer({ config, model }: ActiveAgent, limit: Limit): { cause: string; remedy: Remedy } | undefined {
  const key = [...model.key, "limit", "output"];
  const written = config.root.get(...key)?.number;
  const kept = limit.context - triggerOf(config, limit);
  if (written === undefined || limit.input || 2 * kept < limit.context) return undefined;
  const opening = written === 0 ? "A limit.output of 0 counts as unset, which" : "limit.output";
  return {
    cause: `${opening} keeps ${number(kept)} tokens for the answer, out of a window of ${number(limit.context)}.`,
    remedy: {
      ...remedyOf(config, [[key, Math.ceil(limit.context * ANSWER_SHARE)]]),
      caveat: "No answer can then be longer than that.",
    },
  };
}

function compactionOf(active: ActiveAgent, limit: Limit | undefined, earlier: KeyValue[]): Setting<Compaction> {
  const { config } = active;
  if (isDisabled(config.context, "AUTOCOMPACT")) return switchedOff("AUTOCOMPACT", { isOn: false });
  const auto = config.root.get("compaction", "auto");
  if (auto?.boolean === false) {
    const remedy = remedyOf(config, [[["compaction", "auto"], true], ...earlier]);
    return { ...settingOf("compaction.auto", { isOn: false }, auto), remedy };
  }
  const off = windowless(active);
  if (off) return off;
  const crowded = limit && crowdedByAnswer(active, limit);
  const value: Compaction = {
    cause: crowded?.cause,
    isOn: true,
    triggerTokens: limit && Math.max(0, triggerOf(config, limit)),
    postpone:
      limit && (({ withRoom }) => [...(crowded ? [crowded.remedy] : []), ...postponeTo(active, limit, withRoom)]),
  };
  const reserved = limit?.input ? config.root.get("compaction", "reserved") : undefined;
  return {
    ...settingOf(reserved ? "compaction.reserved" : "compaction.auto", value, reserved, config.top),
    remedy: earlier.length ? remedyOf(config, earlier) : undefined,
  };
}

function summariserOf({ config, model }: ActiveAgent): Setting<string | null> {
  const key = ["agent", "compaction", "model"];
  const written = config.root.get(...key);
  const cheaper = SUMMARISERS.get(model.provider);
  return {
    ...settingOf(keyName(key), textOf(config.context, written) ?? null, written, config.top),
    remedy:
      cheaper && cheaper !== model.setting.value
        ? remedyOf(config, [[key, cheaper]])
        : { text: `Set ${keyName(key)} to a cheaper provider/model whose window is as large.` },
  };
}

export function compactionSettings(active: ActiveAgent): Pick<Settings, "window" | "compaction" | "compactionModel"> {
  const { config, model } = active;
  const limit = limitOf(active);
  const earlier = limit ? belowTier(active, limit) : [];
  const compaction = compactionOf(active, limit, earlier);
  const key = [...model.key, "limit", "context"];
  const window = limit && settingOf(keyName(key), limit.context, config.root.get(...key), config.top);
  // Without an input limit, the window alone decides when compaction comes.
  const remedy = compaction.value.isOn && !limit?.input ? compaction.remedy : undefined;
  return { window: window && { ...window, remedy }, compaction, compactionModel: summariserOf(active) };
}

/** The reserve is taken from a model's input limit, which Anthropic's models lack. */
export function reserveProblems(active: ActiveAgent): Problem[] {
  const { config, model } = active;
  const [reserved, limit] = [config.root.get("compaction", "reserved"), limitOf(active)];
  if (!reserved || !limit || limit.input || model.setting.origin === "default") return [];
  const why = `It applies only to a model with an input limit, and ${model.id} has none.`;
  return [ignored(reserved, why, `To compact earlier, lower ${keyName([...model.key, "limit", "context"])}.`)];
}
