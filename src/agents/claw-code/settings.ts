import { cachingFor } from "../../prompt/routes.ts";
import type { Setting, Settings } from "../../prompt/settings.ts";
import type { AgentContext } from "../shared/agent.ts";
import { modelSetting, settingOf } from "../shared/settings.ts";
import type { ClawConfig } from "./config.ts";
import { COMPACTION_TOKENS, DEFAULT_MODEL, MODEL_VARIABLES, SHELL_OUTPUT_BYTES } from "./data.ts";

const COMPACTION_VARIABLE = "CLAUDE_CODE_AUTO_COMPACT_INPUT_TOKENS";

function modelOf(context: AgentContext, { root }: ClawConfig): Setting<string> {
  const name = context.model ? undefined : MODEL_VARIABLES.find((variable) => context.env[variable]?.trim());
  const chosen: Setting<string> = name
    ? { name, value: String(context.env[name]).trim(), origin: "environment" }
    : modelSetting(context, root?.get("model"), DEFAULT_MODEL);
  return { ...chosen, value: root?.get("aliases", chosen.value)?.string ?? chosen.value };
}

export function settingsOf(context: AgentContext, config: ClawConfig): Settings {
  const model = modelOf(context, config);
  const threshold = /^0*[1-9]\d*$/.exec(context.env[COMPACTION_VARIABLE]?.trim() ?? "")?.[0];
  const limit = SHELL_OUTPUT_BYTES;
  return {
    model,
    thinking: settingOf("--reasoning-effort", { mode: "off" }),
    // Anthropic caches only up to a breakpoint, and claw-code sets none.
    caching: settingOf("prompt cache", cachingFor(model.value, "none")),
    compaction: {
      name: COMPACTION_VARIABLE,
      value: {
        isOn: true,
        triggerTokens: Number(threshold ?? COMPACTION_TOKENS),
        postpone: ({ withRoom }) => [{ text: `Set ${COMPACTION_VARIABLE} to ${withRoom} in the environment.` }],
      },
      origin: threshold ? "environment" : "default",
      remedy: { text: `Raise ${COMPACTION_VARIABLE} in the environment.` },
    },
    outputCaps: [settingOf("shell output", { of: "shell output", unit: "byte", limit, defaultLimit: limit })],
  };
}
