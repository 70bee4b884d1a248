import type { SetKey } from "../../edits/edit.ts";
import { child } from "../../files/paths.ts";
import type { ConfigNode } from "../../parse/node.ts";
import { keyName } from "../../parse/node.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import { LONG_SECONDS, SHORT_SECONDS } from "../../prompt/routes.ts";
import { DAY_SECONDS } from "../../prompt/schedule.ts";
import type { Caching, Heartbeat, Setting } from "../../prompt/settings.ts";
import type { AgentContext } from "../shared/agent.ts";
import { settingOf } from "../shared/settings.ts";
import { anthropicAuth, billingOf, type Cache, cachingOf } from "./caching.ts";
import { remedyOf, targetOf } from "./config.ts";
import { secondsOf } from "./duration.ts";
import { type Model, modelNamed } from "./models.ts";
import { type Profile, settingAt } from "./profiles.ts";
import { hasOwner, runsCron } from "./scheduler.ts";
import { hasSubstance } from "./unread-files.ts";

const SHARED = ["agents", "defaults", "heartbeat"];
/** Just inside the long cache's hour. */
const WARM_INTERVAL = "55m";

function activeSecondsOf(hours: ConfigNode | undefined): number | undefined {
  const [start, end] = ["start", "end"].map((key) => hours?.get(key)?.string?.match(/^(\d\d):(\d\d)$/));
  if (!start || !end) return undefined;
  const span = (Number(end[1]) - Number(start[1])) * 3600 + (Number(end[2]) - Number(start[2])) * 60;
  return span < 0 ? span + DAY_SECONDS : span;
}

/** Whether this is one of the agents that have a heartbeat. */
function isChosen({ id, entry, roster, isDefault, config }: Profile, root: ConfigNode): boolean {
  if (roster.some((each) => each.get("heartbeat"))) return entry?.get("heartbeat") !== undefined;
  if (!config.release.sharesHeartbeat) return isDefault;
  const shared = root.get(...SHARED);
  const named = (shared ?? root.get("agents", "defaults", "systemAgent"))?.get("agentId")?.string;
  return named ? named.toLowerCase() === id.toLowerCase() : shared !== undefined || isDefault;
}

function beats(context: AgentContext, profile: Profile, root: ConfigNode): boolean {
  const { release } = profile.config;
  if (context.mode === "subagent" || context.mode === "cron") return false;
  if (release.schedulesBeats && !runsCron(context, root)) return false;
  const checklist = release.readsToolsAndHeartbeat && context.tree.read(child(profile.workspace, "HEARTBEAT.md"));
  return (!checklist || hasSubstance(checklist.text)) && isChosen(profile, root);
}

export function heartbeatModel(profile: Profile, main: Model): Model {
  const named = settingAt(profile, "heartbeat", "model");
  return named?.string ? modelNamed(profile, settingOf("heartbeat.model", named.string, named)) : main;
}

/** Where a key of this agent's heartbeat takes effect. */
function changeIn({ entry }: Profile, root: ConfigNode, key: string, value: unknown): SetKey {
  const own = entry?.get("heartbeat");
  return { ...(own ? targetOf(own, key) : targetOf(root, ...SHARED, key)), value };
}

function lightening(profile: Profile, root: ConfigNode): SetKey[] {
  return ["lightContext", "isolatedSession"]
    .filter((key) => !settingAt(profile, "heartbeat", key)?.boolean)
    .map((key) => changeIn(profile, root, key, true));
}

function thinningOut(profile: Profile, root: ConfigNode, from: number, to: number): Remedy {
  if (to === 0) {
    const off = changeIn(profile, root, "every", "0m");
    return { text: `Turn the heartbeat off: set ${keyName(off.key)} to "0m".`, edits: [off] };
  }
  const slower = to === from ? [] : [changeIn(profile, root, "every", `${to / 3600}h`)];
  return remedyOf([...slower, ...lightening(profile, root)]);
}

/** Only beats that come at least hourly: for rarer ones, this would mean more of them. */
function warming(
  profile: Profile,
  root: ConfigNode,
  everySeconds: number,
  { setting, longTarget }: Cache,
): Remedy | undefined {
  if (!longTarget || everySeconds > LONG_SECONDS) return undefined;
  const edits = [
    ...(setting.value.lifetimeSeconds === LONG_SECONDS ? [] : [{ ...longTarget, value: "long" }]),
    ...(everySeconds === secondsOf(WARM_INTERVAL) ? [] : [changeIn(profile, root, "every", WARM_INTERVAL)]),
  ];
  return edits.length ? remedyOf(edits) : undefined;
}

export function heartbeatOf(
  context: AgentContext,
  profile: Profile,
  root: ConfigNode,
  main: Model,
  lightSources: readonly Source[],
): Setting<Heartbeat> | undefined {
  const at = (key: string): ConfigNode | undefined => settingAt(profile, "heartbeat", key);
  const written = at("every");
  const everySeconds = secondsOf(written?.string ?? (anthropicAuth(context, root) === "oauth" ? "1h" : "30m"));
  const activeSeconds = activeSecondsOf(at("activeHours"));
  if (!everySeconds || activeSeconds === 0 || !beats(context, profile, root)) return undefined;
  const model = heartbeatModel(profile, main);
  const needsOwner = profile.config.release.schedulesBeats && (at("target")?.string ?? "owner") === "owner";
  const cache = cachingOf(context, profile, root, model);
  const isOwn = model.setting.value !== main.setting.value;
  const value: Heartbeat = {
    everySeconds,
    activeSeconds,
    isLight: at("lightContext")?.boolean ?? false,
    isIsolated: at("isolatedSession")?.boolean ?? false,
    own: isOwn ? billingOf(context, profile, model) : undefined,
    lightSources,
    condition: needsOwner && !hasOwner(root) ? "once an owner is set" : undefined,
    thinOut: (seconds) => thinningOut(profile, root, everySeconds, seconds),
  };
  const { place } = profile.entry?.get("heartbeat") ?? root.nearest(...SHARED);
  return {
    ...settingOf("heartbeat.every", value, written, place),
    remedy: warming(profile, root, everySeconds, cache),
  };
}

/** Turning the cache back on must not leave a heartbeat that misses it. */
export function cachingBeside(
  profile: Profile,
  root: ConfigNode,
  { setting, longTarget }: Cache,
  beat?: Heartbeat,
): Setting<Caching> {
  const [restore] = setting.remedy?.edits ?? [];
  if (!restore || !("key" in restore)) return setting;
  if (!beat || beat.own || beat.everySeconds < SHORT_SECONDS || beat.everySeconds >= DAY_SECONDS) return setting;
  const remedy =
    longTarget && beat.everySeconds < LONG_SECONDS
      ? remedyOf([{ ...restore, value: "long" }])
      : remedyOf([restore, ...lightening(profile, root)]);
  return { ...setting, remedy };
}
