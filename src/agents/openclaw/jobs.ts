import { cached, groupBy, oncePer } from "../../base/collections.ts";
import { count, list, quote } from "../../base/words.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Job } from "../../prompt/settings.ts";
import { countTokens } from "../../tokens/count.ts";
import type { AgentContext } from "../shared/agent.ts";
import { settingOf } from "../shared/settings.ts";
import { builtinSource } from "../shared/sources.ts";
import { billingOf } from "./caching.ts";
import { heartbeatModel } from "./heartbeat.ts";
import { isCommand, type JobEntry, jobEntry } from "./job-entry.ts";
import { slowing } from "./job-remedies.ts";
import { type JobStore, jobStoreOf } from "./job-store.ts";
import { type Model, modelNamed } from "./models.ts";
import { findProfiles, type Profile, settingAt } from "./profiles.ts";
import { type Request, requestOf } from "./request.ts";
import { runsCron } from "./scheduler.ts";

const MOST_NAMED = 2;

const entriesOf = oncePer(({ jobs }: JobStore): JobEntry[] =>
  jobs.flatMap((node, index) => jobEntry(node, index) ?? []),
);
const inCronMode = oncePer((context: AgentContext): AgentContext => ({ ...context, mode: "cron" }));

/** A job without a model of its own takes the one for subagents, as the source has it. */
function modelOfJob(profile: Profile, main: Model, { session, model }: JobEntry): Model {
  if (session === "wake") return heartbeatModel(profile, main);
  const forSubagents = settingAt(profile, "subagents", "model");
  const written = model ?? forSubagents?.get("primary") ?? forSubagents;
  return written?.string ? modelNamed(profile, settingOf("model", written.string.trim(), written)) : main;
}

/** `toolsAllow` as a layer of tool policy. An empty list allows nothing. */
function policyOf(allowed: ConfigNode | undefined): ConfigNode | undefined {
  if (!allowed) return undefined;
  return allowed.with(
    new Map([allowed.items.length ? ["allow", allowed] : ["deny", allowed.with([allowed.with("*")])]]),
  );
}

function notesOn(entries: readonly JobEntry[]): string[] {
  return [...groupBy(entries, ({ fault }) => fault ?? "of an agent that is not in view")].map(([cause, group]) => {
    const names = group.map(({ name }) => quote(name));
    return `${count(group.length, "job")} ${cause} (${list(names, MOST_NAMED)})`;
  });
}

/** This agent's recurring jobs. The first agent of a state folder also answers for those that are nobody's. */
export function jobsOf(
  context: AgentContext,
  profile: Profile,
  main: Model,
  mainRequest: Request,
): { jobs?: Job[]; notCounted?: string[] } {
  const { root, release } = profile.config;
  if (context.mode === "subagent" || context.mode === "cron" || !runsCron(context, root)) return {};
  const store = jobStoreOf(context, profile);
  const peers = [...findProfiles(context).filter((each) => jobStoreOf(context, each) === store), profile];
  const ownerOf = ({ agent }: JobEntry): Profile | undefined =>
    agent === undefined ? peers[0] : peers.find(({ id }) => id.toLowerCase() === agent);
  const isFirst = peers[0] === profile;
  const entries = entriesOf(store);
  const own = entries.filter((entry) => ownerOf(entry) === profile);
  const requests = new Map<string, Request>();

  const jobs = own.flatMap((entry): Job | [] => {
    const { id, name, node, schedule, session, message, toolsAllow } = entry;
    if (!schedule) return [];
    const model = modelOfJob(profile, main, entry);
    const isWake = session === "wake";
    const beatHas = (key: string): boolean => settingAt(profile, "heartbeat", key)?.boolean ?? false;
    const isLight = isWake
      ? beatHas("lightContext")
      : (entry.isLight ?? (release.lightensCommands && isCommand(message)));
    const key = JSON.stringify([isWake, model.setting.value, toolsAllow?.strings?.toSorted()]);
    const { full, light } = isWake
      ? mainRequest
      : cached(requests, key, () => requestOf(inCronMode(context), profile, model, policyOf(toolsAllow)));
    const isModelKnown = root !== undefined || model.setting.origin !== "default";
    return {
      id,
      name,
      at: store.origin === "database" ? root?.nearest("cron").place : (node.get("schedule") ?? node).place,
      schedule,
      sources: [...(isLight ? light : full.sources), builtinSource("the job's message", countTokens(message))],
      prefix: `${key} ${isLight}`,
      isIsolated: isWake ? beatHas("isolatedSession") : session === "fresh",
      own: isModelKnown ? billingOf(context, profile, model) : undefined,
      slowDown: (seconds) => slowing(entry, store, release, seconds),
    };
  });
  const uncounted = [...own.filter(({ fault }) => fault), ...entries.filter((entry) => isFirst && !ownerOf(entry))];
  return {
    jobs: jobs.length ? jobs : undefined,
    notCounted: [...(isFirst ? store.notCounted : []), ...notesOn(uncounted)],
  };
}
