import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { groupBy } from "../../base/collections.ts";
import { resolveWritten } from "../../files/paths.ts";
import type { Log, LogReader, LogSearch } from "../log.ts";
import { asRow } from "../row.ts";
import { isDatabase } from "../sqlite-rows.ts";
import { filesBelow, namesIn } from "../walk.ts";
import { readRollouts, rolloutsIn } from "./codex.ts";
import { withRollouts } from "./openclaw-codex.ts";
import { EVENTS_TABLE, Profile } from "./openclaw-profile.ts";
import { AGENT } from "./openclaw-transcript.ts";

const DATABASE = "openclaw-agent.sqlite";
const TRANSCRIPT_FOLDERS = ["sessions", "session-sqlite-import-archive"];
const ROLLOUT = /[/\\]agents[/\\][^/\\]+[/\\]agent[/\\](?:codex-home|cli-auth)[/\\].*sessions[/\\].*\.jsonl(?:\.zst)?$/;
const PROFILE_IN_PATH = /.*[/\\]agents[/\\]([^/\\]+)[/\\](?:agent|sessions|session-sqlite-import-archive)[/\\]/;

/** A reset, a deletion or the migration adds to the name, as in `ID.jsonl.deleted.TIME.zst`. */
const isTranscript = (name: string): boolean =>
  /\.jsonl(?:\.|$)/.test(name) && !/\.(?:trajectory|acp-stream)\.|\.(?:lock|json|tmp)(?:\.|$)/.test(name);

function stateFolder({ home: usualHome, env }: LogSearch): string {
  const home = resolveWritten(env.OPENCLAW_HOME || "~", process.cwd(), usualHome);
  if (env.OPENCLAW_STATE_DIR) return resolveWritten(env.OPENCLAW_STATE_DIR, process.cwd(), home);
  const profile = env.OPENCLAW_PROFILE;
  if (profile && profile !== "default") return join(home, `.openclaw-${profile}`);
  const [current, legacy] = [join(home, ".openclaw"), join(home, ".clawdbot")];
  return existsSync(current) || !existsSync(legacy) ? current : legacy;
}

const agentsFolder = (search: LogSearch): string => resolve(stateFolder(search), "agents");

function find(search: LogSearch): string[] {
  const agents = agentsFolder(search);
  return namesIn(agents).flatMap((id) => {
    const within = (path: string): string => join(agents, id, path);
    const logins = namesIn(within("agent/cli-auth/codex")).map((login) => `agent/cli-auth/codex/${login}`);
    return [
      ...[within(`agent/${DATABASE}`)].filter(existsSync),
      ...filesBelow(TRANSCRIPT_FOLDERS.map(within), isTranscript),
      ...["agent/codex-home", ...logins].map(within).flatMap(rolloutsIn),
    ];
  });
}

function formOf(path: string): "rollout" | "transcript" | "database" {
  if (ROLLOUT.test(path)) return "rollout";
  return path.endsWith(DATABASE) || isDatabase(path) ? "database" : "transcript";
}

async function read(paths: readonly string[], onRead: (bytes: number) => void): Promise<Log> {
  const logs: Log[] = [];
  for (const [id, own] of groupBy(paths, (path) => PROFILE_IN_PATH.exec(path)?.[1])) {
    const profile = new Profile(id);
    const forms = groupBy(own, formOf);
    // The database knows more than a file that it was made from, so its rows count first.
    const skipped = [
      ...(forms.get("database") ?? []).flatMap((path) => profile.readDatabase(path, onRead)),
      ...(forms.get("transcript") ?? []).flatMap((path) => profile.readFile(path, onRead)),
    ];
    const transcripts = { profile: id, replies: profile.finish(), uses: [...profile.gathered.uses.values()] };
    const log = withRollouts(transcripts, await readRollouts(forms.get("rollout") ?? [], onRead, AGENT));
    logs.push({ ...log, skipped: [...skipped, ...log.skipped] });
  }
  return {
    requests: logs.flatMap(({ requests }) => requests),
    uses: logs.flatMap(({ uses }) => uses),
    skipped: logs.flatMap(({ skipped }) => skipped),
  };
}

export const openclaw: LogReader = {
  agent: AGENT,
  omits: [
    "its compaction and recap requests",
    "the heartbeats that old releases removed",
    "the share of Claude's output that was reasoning",
  ],
  folders: (search) => [agentsFolder(search)],
  find,
  claims: (path) => ROLLOUT.test(path),
  recognizes: ({ type, id, cwd, message }) =>
    typeof id === "string" && (type === "session" ? cwd !== undefined : type === "message" && "role" in asRow(message)),
  tables: [EVENTS_TABLE],
  read,
};
