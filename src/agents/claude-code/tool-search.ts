import { allOf } from "../../prompt/remedy.ts";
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
  const written = config.env(SWITCH)?.trim() ?? "";
  const [isAuto, percent = AUTO_PERCENT] = /^auto(?::(\d+))?$/.exec(written) ?? [];
  const fits = added * tokenizerOf(model.id).factor < (model.window * Number(percent)) / 100;
  const isOff = /^(?:0|false|no|off)$/i.test(written) || (isAuto && fits);
  const variables = [...(config.isOn(NO_BETAS) ? [NO_BETAS] : []), ...(isOff ? [SWITCH] : [])];
  if (!variables[0] && allows("ToolSearch")) return undefined;
  const rule = config.get("permissions", "deny")?.items.find(({ string }) => string === "ToolSearch");
  const steps = variables.map((name) => unsetVariable(config, name));
  if (rule) steps.push(removeKey(rule, "Remove ToolSearch from permissions.deny."));
  const setting = variables[0]
    ? config.variable(variables[0], added)
    : settingOf("permissions.deny", added, rule ?? config.get("permissions", "deny"));
  return { ...setting, remedy: steps.length > 0 ? allOf(steps) : undefined };
}

/** A gateway is documented to turn tool search off, but a recording through one kept it on. */
export function gatewayAssumptions({ config }: Setup): string[] {
  return config.env("ANTHROPIC_BASE_URL") && !config.env(SWITCH) ? ["that tool search works through your gateway"] : [];
}
