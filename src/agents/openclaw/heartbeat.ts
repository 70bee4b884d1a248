import { child } from "../../files/paths.ts";
import { type ConfigNode, keyName } from "../../parse/node.ts";
import type { ConfigChange, ConfigKey, Remedy } from "../../prompt/remedy.ts";
import type { Heartbeat, Setting } from "../../prompt/settings.ts";
import type { AgentContext } from "../shared/agent.ts";
import { settingOf } from "../shared/settings.ts";
import { anthropicAuth, type Cache, LONG_SECONDS } from "./caching.ts";
import { targetOf } from "./config.ts";
import { type Model, referenceOf } from "./models.ts";
import { type Profile, settingAt } from "./profiles.ts";
import { hasSubstance } from "./unread-files.ts";

const DAY_SECONDS = 86_400;
const UNIT_SECONDS: Readonly<Record<string, number>> = { ms: 0.001, s: 1, m: 60, h: 3600, d: DAY_SECONDS };
const DURATION = /(\d+(?:\.\d+)?)(ms|[smhd]|$)/gy;

/** "30m", "1h30m", or a bare number of minutes. 0 for anything else. */
function secondsOf(written: string): number {
  const text = written.trim().toLowerCase();
  let [seconds, read] = [0, 0];
  for (const [part, amount, unit] of text.matchAll(DURATION)) {
    seconds += Number(amount) * (UNIT_SECONDS[unit || "m"] ?? 0);
    read += part.length;
  }
  return read === text.length ? seconds : 0;
}

function activeSecondsOf(hours: ConfigNode | undefined): number | undefined {
  const [start, end] = ["start", "end"].map((key) => hours?.get(key)?.string?.match(/^(\d\d):(\d\d)$/));
  if (!start || !end) return undefined;
  const span = (Number(end[1]) - Number(start[1])) * 3600 + (Number(end[2]) - Number(start[2])) * 60;
  return span < 0 ? span + DAY_SECONDS : span;
}

function beats({ tree, mode }: AgentContext, { entry, roster, isDefault, workspace, config }: Profile): boolean {
  if (mode === "subagent" || mode === "cron") return false;
  const checklist = config.release.readsToolsAndHeartbeat ? tree.read(child(workspace, "HEARTBEAT.md")) : undefined;
  if (checklist && !hasSubstance(checklist.text)) return false;
  return roster.some((each) => each.get("heartbeat")) ? entry?.get("heartbeat") !== undefined : isDefault;
}

/** Beats that come at least hourly can keep the long cache warm; rarer ones are better made small. */
function remedyFor(everySeconds: number, { setting, longTarget }: Cache, keyOf: (key: string) => ConfigKey): Remedy {
  const changes: ConfigChange[] = [];
  const canWarm = longTarget !== undefined && everySeconds <= LONG_SECONDS;
  if (!canWarm) changes.push({ ...keyOf("lightContext"), value: true }, { ...keyOf("isolatedSession"), value: true });
  if (canWarm && setting.value.lifetimeSeconds !== LONG_SECONDS) changes.push({ ...longTarget, value: "long" });
  if (canWarm && everySeconds === LONG_SECONDS) changes.push({ ...keyOf("every"), value: "55m" });
  const steps = changes.map(({ key, value }) => `${keyName(key)} to ${JSON.stringify(value)}`).join(" and ");
  const effect = canWarm
    ? "each beat finds the cache warm"
    : "a beat leaves out the workspace files and the conversation";
  return { text: `Set ${steps}, so that ${effect}.`, changes };
}

export function heartbeatOf(
  context: AgentContext,
  profile: Profile,
  root: ConfigNode,
  model: Model,
  cache: Cache,
): Setting<Heartbeat> | undefined {
  const at = (key: string): ConfigNode | undefined => settingAt(profile, "heartbeat", key);
  const written = at("every");
  const everySeconds = secondsOf(written?.string ?? (anthropicAuth(context, root) === "oauth" ? "1h" : "30m"));
  const activeSeconds = activeSecondsOf(at("activeHours"));
  if (everySeconds === 0 || activeSeconds === 0 || !beats(context, profile)) return undefined;
  const own = profile.entry?.get("heartbeat");
  const shared = ["agents", "defaults", "heartbeat"];
  const keyOf = (key: string): ConfigKey => (own ? targetOf(own, key) : targetOf(root, ...shared, key));
  const value = {
    everySeconds,
    activeSeconds,
    isLight: at("lightContext")?.boolean ?? false,
    isIsolated: at("isolatedSession")?.boolean ?? false,
  };
  const setting = settingOf("heartbeat.every", value, written, (own ?? root.nearest(...shared)).place);
  // Beats on another model never touch this one's cache.
  const beatsElsewhere = referenceOf(profile, at("model")?.string ?? model.setting.value) !== model.setting.value;
  const isWarm = everySeconds < (cache.setting.value.lifetimeSeconds ?? 0);
  return beatsElsewhere || isWarm ? setting : { ...setting, remedy: remedyFor(everySeconds, cache, keyOf) };
}
