import type { ConfigNode } from "../../parse/node.ts";
import { keyName } from "../../parse/node.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import type { Heartbeat, Setting, Settings, Thinking } from "../../prompt/settings.ts";
import type { AgentContext } from "../shared/agent.ts";
import { settingOf } from "../shared/settings.ts";
import { cachingOf } from "./caching.ts";
import { imageSizeOf, outputCapsOf } from "./caps.ts";
import { rootOf, targetOf } from "./config.ts";
import { compactionOf, pruningOf, windowSetting } from "./context.ts";
import { NEWEST, OLDEST } from "./data.ts";
import { eagerToolsOf } from "./eager-tools.ts";
import { cachingBeside, heartbeatOf } from "./heartbeat.ts";
import { CLAUDE_FROM_4_6, type Model } from "./models.ts";
import { ownPrice } from "./prices.ts";
import { type Profile, settingAt } from "./profiles.ts";

const ADAPTIVE_EFFORT = { [OLDEST]: "medium", [NEWEST]: "high" };

/** Tokens of thinking on Claude before 4.6. From the source. */
const BUDGETS = new Map([
  ["minimal", 1024],
  ["low", 2048],
  ["medium", 8192],
  ["high", 16_384],
]);

/** Undefined where we do not know what the provider chooses. */
function defaultLevel({ id }: Model): string | undefined {
  if (/claude-opus-4[-.][78]/.test(id)) return "off";
  if (CLAUDE_FROM_4_6.test(id)) return "adaptive";
  return id.includes("gpt-6-astra") ? "medium" : undefined;
}

function thinkingAt(level: string | undefined, { id }: Model, adaptiveEffort: string): Thinking | undefined {
  if (level === "off") return { mode: "off" };
  if (level === undefined || level.includes("${")) return undefined;
  if (CLAUDE_FROM_4_6.test(id)) {
    if (level === "adaptive") return { mode: "adaptive", effort: adaptiveEffort };
    return { mode: "effort", effort: level === "minimal" ? "low" : level };
  }
  if (level === "adaptive") return undefined;
  if (!id.includes("claude")) return { mode: "effort", effort: level };
  return { mode: "budget", budgetTokens: BUDGETS.get(level) ?? BUDGETS.get("high") };
}

function thinkingOf(profile: Profile, root: ConfigNode, model: Model): Setting<Thinking> | undefined {
  const key = ["agents", "defaults", "thinkingDefault"];
  const perModel = settingAt(profile, "models", model.setting.value, "params", "thinking");
  const written = [profile.entry?.get("thinkingDefault"), perModel, root.get(...key)].find((node) => node?.string);
  const thinking = thinkingAt(
    written?.string ?? defaultLevel(model),
    model,
    ADAPTIVE_EFFORT[profile.config.release.recorded],
  );
  if (!thinking) return undefined;
  const target = written ? targetOf(written) : targetOf(root, ...key);
  const name = keyName(target.key);
  const value = thinking.effort === "medium" ? "low" : "medium";
  const remedy = {
    text: `Set ${name} to "${value}", and raise it with /think for the tasks that need more.`,
    edits: [{ ...target, value }],
  };
  return { ...settingOf(name, thinking, written, root.nearest(...key).place), remedy };
}

/** With no file to point at or edit, a remedy is only advice. */
function assumedHeartbeat({ value, remedy, ...setting }: Setting<Heartbeat>): Setting<Heartbeat> {
  const advice = ({ text }: Remedy): Remedy => ({ text: text.replace(/\.$/, " in openclaw.json.") });
  const thinOut = (seconds: number): Remedy => advice(value.thinOut(seconds));
  return { ...setting, value: { ...value, thinOut }, at: undefined, remedy: remedy && advice(remedy) };
}

/** Without a config we know no setting. For a model that the user names, the default heartbeat and cache hold. */
function assumedSettings(context: AgentContext, profile: Profile, model: Model, light: readonly Source[]): Settings {
  if (!context.model) return {};
  const root = rootOf(profile.config);
  const heartbeat = heartbeatOf(context, profile, root, model, light);
  return {
    model: model.setting,
    caching: { ...cachingOf(context, profile, root, model).setting, at: undefined },
    heartbeat: heartbeat && assumedHeartbeat(heartbeat),
  };
}

/** `light` is what a request sends without the workspace files. */
export function settingsOf(context: AgentContext, profile: Profile, model: Model, light: readonly Source[]): Settings {
  const { root } = profile.config;
  if (!root) return assumedSettings(context, profile, model, light);
  const price = ownPrice(model);
  const heartbeat = heartbeatOf(context, profile, root, model, light);
  return {
    model: model.setting,
    window: windowSetting(profile, root, model, price?.value),
    price,
    thinking: thinkingOf(profile, root, model),
    caching: cachingBeside(profile, root, cachingOf(context, profile, root, model), heartbeat?.value),
    heartbeat,
    ...compactionOf(profile, root, model),
    pruning: pruningOf(context, root),
    imageSize: imageSizeOf(profile),
    outputCaps: outputCapsOf(profile, model.window.value),
    eagerTools: eagerToolsOf(context, profile, model),
  };
}
