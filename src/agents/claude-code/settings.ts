import { oncePer } from "../../base/collections.ts";
import type { Caching, Compaction, OutputCap, Setting, Settings } from "../../prompt/settings.ts";
import { settingOf } from "../shared/settings.ts";
import { removeKey, unsetVariable } from "./config.ts";
import { COMPACTION, OUTPUT_CAPS } from "./data.ts";
import { NARROW_WINDOW } from "./models.ts";
import type { Setup } from "./setup.ts";
import { thinkingOf } from "./thinking.ts";

const [FIVE_MINUTES, ONE_HOUR] = [300, 3600];
const WINDOW_VARIABLE = "CLAUDE_CODE_AUTO_COMPACT_WINDOW";

function cachingOf({ config, model }: Setup): Setting<Caching> {
  const family = /opus|sonnet|haiku|fable/.exec(model.id)?.[0].toUpperCase();
  const off = ["DISABLE_PROMPT_CACHING", `DISABLE_PROMPT_CACHING_${family}`].find(config.isOn);
  if (off) return { ...config.variable(off, { mode: "off" }), remedy: unsetVariable(config, off) };
  const lasting = (lifetimeSeconds: number): Caching => ({ mode: "breakpoints", lifetimeSeconds });
  if (config.isOn("FORCE_PROMPT_CACHING_5M")) return config.variable("FORCE_PROMPT_CACHING_5M", lasting(FIVE_MINUTES));
  const written = config.get("promptCacheTtl");
  if (!written && config.isOn("ENABLE_PROMPT_CACHING_1H")) {
    return config.variable("ENABLE_PROMPT_CACHING_1H", lasting(ONE_HOUR));
  }
  return settingOf("promptCacheTtl", lasting(written?.string === "1h" ? ONE_HOUR : FIVE_MINUTES), written, config.top);
}

function compactionOf({ config, model }: Setup): Setting<Compaction> {
  const off = ["DISABLE_COMPACT", "DISABLE_AUTO_COMPACT"].find(config.isOn);
  if (off) return { ...config.variable(off, { isOn: false }), remedy: unsetVariable(config, off) };
  const enabled = config.get("autoCompactEnabled");
  if (enabled?.boolean === false) {
    const remedy = removeKey(enabled, "Remove autoCompactEnabled.");
    return { ...settingOf("autoCompactEnabled", { isOn: false }, enabled), remedy };
  }
  const [variable, written] = [config.amount(WINDOW_VARIABLE), config.get("autoCompactWindow")];
  const window = Math.min(model.window, Math.max(COMPACTION.leastWindow, variable ?? written?.number ?? Infinity));
  const percent = config.amount("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE") ?? 100;
  const value = {
    isOn: true,
    triggerTokens: Math.min(window - COMPACTION.reserve, Math.floor((window * percent) / 100)),
  };
  const key = variable ? ["env", WINDOW_VARIABLE] : ["autoCompactWindow"];
  const remedy = {
    text: `Set ${key.join(".")} to ${NARROW_WINDOW}.`,
    changes: [{ ...config.targetOf(...key), value: NARROW_WINDOW }],
  };
  return {
    ...(variable
      ? config.variable(WINDOW_VARIABLE, value)
      : settingOf("autoCompactWindow", value, written, config.top)),
    remedy: window > NARROW_WINDOW ? remedy : undefined,
  };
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
