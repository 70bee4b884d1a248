import { oncePer } from "../../base/collections.ts";
import { listPrice } from "../../prompt/price.ts";
import { allOf, type Remedy } from "../../prompt/remedy.ts";
import type { Caching, Compaction, OutputCap, Setting, Settings } from "../../prompt/settings.ts";
import { settingOf } from "../shared/settings.ts";
import { unsetVariable } from "./config.ts";
import { COMPACTION, OUTPUT_CAPS } from "./data.ts";
import type { Setup } from "./setup.ts";
import { thinkingOf } from "./thinking.ts";

const [FIVE_MINUTES, ONE_HOUR] = [300, 3600];
const WINDOW_VARIABLE = "CLAUDE_CODE_AUTO_COMPACT_WINDOW";

function cachingOf({ config, model }: Setup): Setting<Caching> {
  const family = /opus|sonnet|haiku|fable/.exec(model.id)?.[0].toUpperCase();
  const off = ["DISABLE_PROMPT_CACHING", `DISABLE_PROMPT_CACHING_${family}`].filter(config.isOn);
  if (off[0]) {
    return {
      ...config.variable(off[0], { mode: "off" }),
      remedy: allOf(off.map((name) => unsetVariable(config, name))),
    };
  }
  const lasting = (lifetimeSeconds: number): Caching => ({ mode: "breakpoints", lifetimeSeconds });
  if (config.isOn("FORCE_PROMPT_CACHING_5M")) return config.variable("FORCE_PROMPT_CACHING_5M", lasting(FIVE_MINUTES));
  const written = config.get("promptCacheTtl");
  if (!written && config.isOn("ENABLE_PROMPT_CACHING_1H")) {
    return config.variable("ENABLE_PROMPT_CACHING_1H", lasting(ONE_HOUR));
  }
  return settingOf("promptCacheTtl", lasting(written?.string === "1h" ? ONE_HOUR : FIVE_MINUTES), written, config.top);
}

/** Makes compaction come before the model's price rises. Absent where it does already. */
function belowTier({ config, model }: Setup, triggerTokens: number): Remedy | undefined {
  const tier = listPrice(model.id)?.tiers[1]?.above;
  if (!tier || triggerTokens <= tier) return undefined;
  const isVariable = config.amount(WINDOW_VARIABLE) !== undefined;
  const key = isVariable ? ["env", WINDOW_VARIABLE] : ["autoCompactWindow"];
  const value = isVariable ? String(tier) : tier;
  return config.set(key, value);
}

function compactionOf(setup: Setup): Setting<Compaction> {
  const { config, model } = setup;
  const [variable, written] = [config.amount(WINDOW_VARIABLE), config.get("autoCompactWindow")];
  const window = Math.min(model.window, Math.max(COMPACTION.leastWindow, variable ?? written?.number ?? Infinity));
  const percent = config.amount("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE") ?? 100;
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
  const value = { isOn: true, triggerTokens };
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
