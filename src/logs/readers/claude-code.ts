import { join } from "node:path";
import { readRows } from "../json-rows.ts";
import type { Log, LogReader, LogSearch, Use } from "../log.ts";
import { namePool } from "../name-pool.ts";
import { scanFiles } from "../parallel.ts";
import { isRow } from "../row.ts";
import { NO_USAGE, totalOf } from "../token-counts.ts";
import { filesBelow } from "../walk.ts";
import { CLAUDE_CODE, type Claim, keepLarger, Transcript } from "./claude-code-transcript.ts";

function folders({ home, env }: LogSearch): string[] {
  const usual = [join(home, ".claude"), join(env.XDG_CONFIG_HOME || join(home, ".config"), "claude")];
  return (env.CLAUDE_CONFIG_DIR ? [env.CLAUDE_CONFIG_DIR] : usual).map((folder) => join(folder, "projects"));
}

type Scanned = Pick<Transcript, "claims" | "uses"> & Pick<Log, "skipped">;

function scan(path: string, onRead: (bytes: number) => void, agent: string): Scanned {
  const transcript = new Transcript(path, namePool());
  const skipped = readRows(path, {
    agent,
    onRead,
    ignores: (head, holds) => transcript.ignores(head, holds),
    onRow: (row) => transcript.add(row),
  });
  const { claims, uses, hasReplies } = transcript;
  // A gateway that reports no usage leaves zeros.
  for (const [id, { request }] of claims) if (totalOf(request) === 0) claims.delete(id);
  if (hasReplies && claims.size === 0 && skipped.length === 0) skipped.push({ agent, path, reason: NO_USAGE });
  return { claims, uses, skipped };
}

export const TRANSCRIPTS = { name: "transcripts", scan };

export const claudeCode: LogReader = {
  agent: CLAUDE_CODE,
  omits: ["its compaction requests", "its title requests"],
  folders,
  find: (search) => filesBelow(folders(search), (name) => name.endsWith(".jsonl")),

  recognizes: (row) =>
    "sessionId" in row &&
    ("parentUuid" in row || ((row.type === "user" || row.type === "assistant") && isRow(row.message))),

  async read(paths, onRead) {
    const claims = new Map<unknown, Claim>();
    const uses = new Map<unknown, Use>();
    const skipped: Log["skipped"] = [];
    for (const file of await scanFiles(TRANSCRIPTS, paths, onRead, CLAUDE_CODE)) {
      skipped.push(...file.skipped);
      for (const [id, claim] of file.claims) {
        const rival = claims.get(id);
        if (rival && rival.strength >= claim.strength) keepLarger(rival.request, claim.request);
        else {
          if (rival) keepLarger(claim.request, rival.request);
          // Set anew, so that it takes its place in the order of its own file.
          claims.delete(id);
          claims.set(id, claim);
        }
      }
      for (const [id, use] of file.uses) if (!uses.has(id)) uses.set(id, use);
    }
    return { requests: Array.from(claims.values(), ({ request }) => request), uses: [...uses.values()], skipped };
  },
};
