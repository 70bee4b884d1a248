import { breakpointCaching, cachingFor } from "../../prompt/routes.ts";
import type { Settings } from "../../prompt/settings.ts";
import type { AgentContext } from "../shared/agent.ts";
import { modelSetting, settingOf } from "../shared/settings.ts";
import { DEFAULT_MODEL, TOOL_RESULT_LIMIT } from "./data.ts";

/** All of these are options in the caller's code, so we know only their defaults. */
export function settingsOf(context: AgentContext): Settings & Required<Pick<Settings, "model">> {
  const model = modelSetting(context, undefined, DEFAULT_MODEL);
  const caching = model.value.includes("bedrock") ? breakpointCaching("short") : cachingFor(model.value);
  const limit = TOOL_RESULT_LIMIT;
  return {
    model,
    thinking: settingOf("thinking", { mode: "off" }),
    caching: settingOf("prompt cache", caching),
    compaction: settingOf("trigger", { isOn: true }),
    compactionModel: settingOf("the model option of createSummarizationMiddleware", null),
    outputCaps: [
      settingOf("toolTokenLimitBeforeEvict", { of: "a tool result", unit: "character", limit, defaultLimit: limit }),
    ],
  };
}
