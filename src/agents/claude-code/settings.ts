import { oncePer } from "../../base/collections.ts";
import { listPrice } from "../../prompt/price.ts";
import { allOf, type Remedy } from "../../prompt/remedy.ts";
import { breakpointCaching } from "../../prompt/routes.ts";
import type { Caching, Compaction, OutputCap, Setting, Settings } from "../../prompt/settings.ts";
import { settingOf } from "../shared/settings.ts";
import { unsetVariable } from "./config.ts";
import { COMPACTION, OUTPUT_CAPS } from "./data.ts";
import type { Setup } from "./setup.ts";
import { thinkingOf } from "./thinking.ts";

const WINDOW_VARIABLE = "CLAUDE_CODE_AUTO_COMPACT_WINDOW";
const PERCENT_VARIABLE = "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE";

function cachingOf({ context, config, model }: Setup): Setting<Caching> {
  const family = /opus|sonnet|haiku|fable/.exec(model.id)?.[0].toUpperCase();
  const off = ["DISABLE_PROMPT_CACHING", `DISABLE_PROMPT_CACHING_${family}`].filter(config.isOn);
  if (off[0]) {
    return {
      ...config.variable(off[0], { mode: "off" }),
      remedy: allOf(off.map((name) => unsetVariable(config, name))),
    };
  }
  const [short, long] = [breakpointCaching("short"), breakpointCaching("long")];
  if (config.isOn("FORCE_PROMPT_CACHING_5M")) return config.variable("FORCE_PROMPT_CACHING_5M", short);
  const key = context.mode === "subagent" ? "subagentPromptCacheTtl" : "promptCacheTtl";
  const written = config.get(key);
  if (!written && config.isOn("ENABLE_PROMPT_CACHING_1H")) {
    return config.variable("ENABLE_PROMPT_CACHING_1H", long);
  }
  return settingOf(key, written?.string === "1h" ? long : short, written, config.top);
}

function setWindow({ config }: Setup, tokens: number): Remedy {
  const isVariable = config.amount(WINDOW_VARIABLE) !== undefined;
  return isVariable ? config.set(["env", WINDOW_VARIABLE], String(tokens)) : config.set(["autoCompactWindow"], tokens);
}

/** Makes compaction come before the model's price rises. Absent where it does already. */
function belowTier(setup: Setup, triggerTokens: number): Remedy | undefined {
  const tier = listPrice(setup.model.id)?.tiers[1]?.above;
  return tier && triggerTokens > tier ? setWindow(setup, tier) : undefined;
}

function postponeTo(setup: Setup, window: number, percent: number, tokens: number): Remedy[] {
  const wider = Math.max(window, tokens + COMPACTION.reserve);
  if (wider > setup.model.window) return [];
  const share = Math.ceil((100 * tokens) / wider);
  const steps = wider > window ? [setWindow(setup, wider)] : [];
  if (share > percent) steps.push(setup.config.set(["env", PERCENT_VARIABLE], String(share)));
  return [allOf(steps)];
}

function compactionOf(setup: Setup): Setting<Compaction> {
  const { config, model } = setup;
  const [variable, written] = [config.amount(WINDOW_VARIABLE), config.get("autoCompactWindow")];
  const window = Math.min(model.window, Math.max(COMPACTION.leastWindow, variable ?? written?.number ?? Infinity));
  const percent = config.amount(PERCENT_VARIABLE) ?? 100;
  const triggerTokens = Math.min(window - COMPACTION.reserve, Math.floor((window * percent) / 100));
  const earlier = belowTier(setup, triggerTokens);

  const off = ["DISABLE_COMPACT", "DISABLE_AUTO_COMPACT"].filter(config.isOn);
  const enabled = config.get("autoCompactEnabled");
  const steps = off.map((name) => unsetVariable(config, name));
  if (enabled?.boolean === false) steps.push(config.set(["autoCompactEnabled"], true));
  if (steps.length > 0) {
    const value = { isOn: false };
    const setting = off[0] ? config.variable(off[0], value) : settingOf("autoCompactEnabled", value, enabled);
    return { ...setting, remedy: allOf(earlier ? [...steps, earlier] : steps) };
  }
  const value: Compaction = {
    isOn: true,
    triggerTokens,
    postpone: ({ withRoom }) => postponeTo(setup, window, percent, withRoom),
  };
  const setting = variable
    ? config.variable(WINDOW_VARIABLE, value)
    : settingOf("autoCompactWindow", value, written, config.top);
  return { ...setting, remedy: earlier };
}

function outputCapsOf({ config }: Setup): Setting<OutputCap>[] {
  return OUTPUT_CAPS.map(({ name, max, ...cap }) => {
    const written = config.amount(name);
    const setting = config.variable(name, { ...cap, limit: Math.min(written ?? cap.defaultLimit, max) });
    return written ? { ...setting, remedy: unsetVariable(config, name) } : setting;
  });
}

export const settingsOf = oncePer(
  (setup: Setup): Settings => ({
    model: setup.model.setting,
    window: { ...setup.model.setting, value: setup.model.window },
    thinking: thinkingOf(setup),
    caching: cachingOf(setup),
    compaction: compactionOf(setup),
    outputCaps: outputCapsOf(setup),
  }),
);
