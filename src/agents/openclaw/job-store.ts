import { cached, oncePer } from "../../base/collections.ts";
import { count } from "../../base/words.ts";
import { child, dirname } from "../../files/paths.ts";
import { TextFile } from "../../files/text-file.ts";
import { JSON5, jsonFaultWords, parseJson } from "../../parse/json.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Profile } from "./profiles.ts";

const FILE = "cron/jobs.json";
const DATABASE = "state/openclaw.sqlite";

/** The keys that `automations list --json` prints beside the jobs. */
const EXPORT_KEYS = ["total", "hasMore", "deliveryPreviews", "snapshotRevision"];

export interface JobStore {
  jobs: readonly ConfigNode[];
  /** A "copy" is a file whose jobs now live in the database, so that editing it changes nothing. */
  origin: "file" | "copy" | "database";
  notCounted: readonly string[];
}

function fromDatabase({ tree, readTable }: AgentContext, path: string): JobStore {
  const none = (note: string): JobStore => ({ jobs: [], origin: "database", notCounted: [note] });
  if (!readTable) return none("jobs in OpenClaw's database (cost counts them)");
  try {
    const rows = [...readTable(tree.realPath(path) ?? path, "cron_jobs")].filter(
      ({ enabled }) => Number(enabled) !== 0,
    );
    const jobs = rows.flatMap(({ job_json, job_id }) => {
      const { node } = parseJson(new TextFile(path, String(job_json)), JSON5);
      return node?.type === "object" ? node.with(new Map([...node.entries, ["id", node.with(String(job_id))]])) : [];
    });
    const broken = rows.length - jobs.length;
    const notCounted = broken ? [`${count(broken, "job")} in ${tree.show(path)} (not valid JSON)`] : [];
    return { jobs, origin: "database", notCounted };
  } catch (error) {
    return none(`jobs in ${tree.show(path)} (${(error as Error).message})`);
  }
}

function fromFile({ tree }: AgentContext, path: string): JobStore {
  const none = (...causes: string[]): JobStore => ({
    jobs: [],
    origin: "file",
    notCounted: causes.map((cause) => `jobs in ${tree.show(path)} (${cause})`),
  });
  const file = tree.read(path);
  if (!file) return tree.isFile(path) ? none(tree.refused.get(path) ?? "it cannot be read") : none();
  const { node, fault } = parseJson(file, JSON5);
  if (fault) return none(`line ${fault.at.line}, ${jsonFaultWords(fault)}`);
  const jobs = node.type === "array" ? node : node.get("jobs");
  if (jobs?.type !== "array") return none('it has no list under "jobs"');
  const more = node.get("hasMore")?.boolean ? [`the jobs that the export in ${tree.show(path)} leaves out`] : [];
  return { jobs: jobs.items, origin: EXPORT_KEYS.some((key) => node.get(key)) ? "copy" : "file", notCounted: more };
}

/** Without a config, the state folder may be a copy around the workspace. */
function stateDirOf({ tree }: AgentContext, { config, workspace }: Profile): string {
  const folders = config.written ? [] : [config.stateDir, workspace, dirname(workspace)];
  const holdsJobs = (folder: string): boolean => [FILE, DATABASE].some((name) => tree.isFile(child(folder, name)));
  return folders.find(holdsJobs) ?? config.stateDir;
}

const storesOf = oncePer((_: AgentContext) => new Map<string, JobStore>());

/** The jobs of all agents in a profile's state folder. The database, where it has any, beats the file. */
export function jobStoreOf(context: AgentContext, profile: Profile): JobStore {
  const stateDir = stateDirOf(context, profile);
  return cached(storesOf(context), stateDir, () => {
    const written = profile.config.root?.get("cron", "store")?.string;
    const [path, database] = [
      written ? profile.resolvePath(written) : child(stateDir, FILE),
      child(stateDir, DATABASE),
    ];
    if (!context.tree.isFile(database)) return fromFile(context, path);
    const stored = fromDatabase(context, database);
    if (stored.jobs.length > 0) return stored;
    const { jobs, notCounted } = fromFile(context, path);
    return { jobs, origin: "copy", notCounted: [...stored.notCounted, ...notCounted] };
  });
}
