import { basename, dirname, join } from "node:path";
import { cached } from "../../base/collections.ts";
import { readRows } from "../json-rows.ts";
import type { RequestKind, Skipped } from "../log.ts";
import { namePool } from "../name-pool.ts";
import { asRow, asText, type Row } from "../row.ts";
import { readTables, withJson } from "../sqlite-rows.ts";
import { decompress } from "../zstd.ts";
import { AGENT, type Gathered, type Reply, TRIGGERS, Transcript } from "./openclaw-transcript.ts";

type OnRead = (bytes: number) => void;

interface Session {
  kind: RequestKind | undefined;
  /** It took over another session's messages. */
  isContinued?: boolean;
}

interface Run {
  kind: RequestKind | undefined;
  tools: unknown;
}

export const EVENTS_TABLE = "transcript_events";
const CONTINUING = new Set<unknown>(["fork", "rewind", "recovery", "compaction"]);

function kindOfKey(key: unknown): RequestKind | undefined {
  const rest = asText(key)?.replace(/^agent:[^:]*/, "") ?? "";
  if (rest.endsWith(":heartbeat")) return "heartbeat";
  if (rest.includes(":subagent:")) return "subagent";
  return rest.includes(":cron:") ? "job" : undefined;
}

/** Gathers the databases and transcript files of one of OpenClaw's agents. */
export class Profile {
  readonly gathered: Gathered;
  readonly #sessions = new Map<unknown, Session>();
  readonly #runs = new Map<unknown, Run>();
  readonly #indexedFolders = new Set<string>();

  constructor(profile: string | undefined) {
    this.gathered = { profile, replies: new Map(), uses: new Map(), name: namePool() };
  }

  /** The transcripts come first, so that the other tables know of every run in them. */
  readDatabase(path: string, onRead: OnRead): Skipped[] {
    const transcripts = new Map<unknown, Transcript>();
    const onEvent = (row: Row): string | undefined => {
      const transcript = cached(transcripts, row.session_id, () => new Transcript(this.gathered, `${row.session_id}`));
      let json = row.event_json;
      try {
        json ??= decompress(row.event_zstd as Uint8Array);
      } catch {
        return "it cannot be decompressed";
      }
      return withJson(json, (event) => transcript.add(event));
    };
    const onTrace = ({ run_id, event }: Row): string | undefined =>
      event ? withJson(event, (trace) => this.#addRun(run_id, trace)) : undefined;
    const onSession = ({ session_id, session_key, reason }: Row): undefined => {
      this.#sessions.set(session_id, { kind: kindOfKey(session_key), isContinued: CONTINUING.has(reason) });
    };
    const started = `CASE WHEN instr(substr(event_json, 1, 400), '"session.started"') THEN event_json END AS event`;
    return readTables(path, {
      agent: AGENT,
      onRead,
      needsOneOf: [EVENTS_TABLE],
      tables: [
        // The first releases with this table have no `event_zstd`.
        { table: EVENTS_TABLE, columns: "*", onRow: onEvent },
        { table: "trajectory_runtime_events", columns: `run_id, ${started}`, onRow: onTrace },
        { table: "session_transcript_archives", columns: "session_id, session_key", onRow: onSession },
        { table: "session_windows", columns: "*", onRow: onSession },
      ],
    });
  }

  readFile(path: string, onRead: OnRead): Skipped[] {
    this.#readIndex(dirname(path));
    const transcript = new Transcript(this.gathered, basename(path).replace(/\.jsonl.*/, ""));
    return readRows(path, { agent: AGENT, onRead, onRow: (event) => transcript.add(event) });
  }

  /** In order of time, with what the sessions and runs say of each. Call it once, after all reading. */
  finish(): Reply[] {
    const replies = [...this.gathered.replies.values()].sort((a, b) => (a.request.time ?? 0) - (b.request.time ?? 0));
    const lastTools = new Map<string, unknown>();
    for (const { request, run: runId } of replies) {
      const [session, run] = [this.#sessions.get(request.session), this.#runs.get(runId)];
      request.kind = session?.kind ?? run?.kind ?? request.kind;
      if (request.kind !== "main" || session?.isContinued) request.isOpening = undefined;
      // Tools come first in a prompt, so another number of them proves another prefix.
      const before = lastTools.get(request.thread);
      if (before !== undefined && run?.tools !== undefined && before !== run.tools) request.hasNewPrefix = true;
      lastTools.set(request.thread, run?.tools);
    }
    return replies;
  }

  #addRun(id: unknown, { type, data }: Row): undefined {
    const { trigger, toolCount } = asRow(data);
    if (id && type === "session.started") this.#runs.set(id, { kind: TRIGGERS.get(trigger), tools: toolCount });
  }

  /** It holds no usage and may be absent, so a fault in it skips nothing. */
  #readIndex(folder: string): void {
    if (this.#indexedFolders.has(folder)) return;
    this.#indexedFolders.add(folder);
    const onRow = (index: Row): undefined => {
      for (const [key, entry] of Object.entries(index))
        cached(this.#sessions, asRow(entry).sessionId, () => ({ kind: kindOfKey(key) }));
    };
    readRows(join(folder, "sessions.json"), { agent: AGENT, onRow });
  }
}
