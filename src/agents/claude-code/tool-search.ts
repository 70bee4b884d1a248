import type { Setting } from "../../prompt/settings.ts";
import { tokenizerOf } from "../../tokens/tokenizers.ts";
import { settingOf } from "../shared/settings.ts";
import { removeKey, unsetVariable } from "./config.ts";
import type { Setup } from "./setup.ts";

const SWITCH = "ENABLE_TOOL_SEARCH";
const NO_BETAS = "CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS";
/** Documented. */
const AUTO_PERCENT = 10;

/** The setting that turns tool search off, if one does. `added` is what the deferred definitions take. */
export function eagerTools({ config, model, allows }: Setup, added: number): Setting<number> | undefined {
  const byVariable = (name: string): Setting<number> => ({
    ...config.variable(name, added),
    remedy: unsetVariable(config, name),
  });
  if (config.isOn(NO_BETAS)) return byVariable(NO_BETAS);
  const written = config.env(SWITCH)?.trim() ?? "";
  const [isAuto, percent = AUTO_PERCENT] = /^auto(?::(\d+))?$/.exec(written) ?? [];
  const fits = added * tokenizerOf(model.id).factor < (model.window * Number(percent)) / 100;
  if (/^(?:0|false|no|off)$/i.test(written) || (isAuto && fits)) return byVariable(SWITCH);
  if (allows("ToolSearch")) return undefined;
  const rule = config.get("permissions", "deny")?.items.find(({ string }) => string === "ToolSearch");
  const remedy = rule && removeKey(rule, "Remove ToolSearch from permissions.deny.");
  return { ...settingOf("permissions.deny", added, rule ?? config.get("permissions", "deny")), remedy };
}

/** A gateway is documented to turn tool search off, but a recording through one kept it on. */
export function gatewayAssumptions({ config }: Setup): string[] {
  return config.env("ANTHROPIC_BASE_URL") && !config.env(SWITCH) ? ["that tool search works through your gateway"] : [];
}
