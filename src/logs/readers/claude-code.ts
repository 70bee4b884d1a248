import { join } from "node:path";
import { readRows } from "../lines.ts";
import type { Log, LogReader, LogSearch, Use } from "../log.ts";
import { isRow, NO_USAGE, namePool, totalOf } from "../row.ts";
import { filesBelow } from "../walk.ts";
import { CLAUDE_CODE, type Claim, keepLarger, Transcript } from "./claude-code-transcript.ts";

function folders({ home, env }: LogSearch): string[] {
  const usual = [join(home, ".claude"), join(env.XDG_CONFIG_HOME || join(home, ".config"), "claude")];
  return (env.CLAUDE_CONFIG_DIR ? [env.CLAUDE_CONFIG_DIR] : usual).map((folder) => join(folder, "projects"));
}

export const claudeCode: LogReader = {
  agent: CLAUDE_CODE,
  omits: ["its compaction requests", "its title requests"],
  folders,
  find: (search) => filesBelow(folders(search), (name) => name.endsWith(".jsonl")),

  recognizes: (row) =>
    "sessionId" in row &&
    ("parentUuid" in row || ((row.type === "user" || row.type === "assistant") && isRow(row.message))),

  async read(paths, onRead) {
    const pooled = namePool();
    const claims = new Map<unknown, Claim>();
    const uses = new Map<unknown, Use>();
    const skipped: Log["skipped"] = [];
    for (const path of paths) {
      const transcript = new Transcript(path, pooled);
      const faults = readRows(path, {
        agent: CLAUDE_CODE,
        onRead,
        ignores: (head) => transcript.ignores(head),
        onRow: (row) => transcript.add(row),
      });
      skipped.push(...faults);

      let hasCounts = false;
      for (const [id, claim] of transcript.claims) {
        // A gateway that reports no usage leaves zeros.
        if (totalOf(claim.request) === 0) continue;
        hasCounts = true;
        const rival = claims.get(id);
        if (rival && rival.strength >= claim.strength) keepLarger(rival.request, claim.request);
        else {
          if (rival) keepLarger(claim.request, rival.request);
          // Set anew, so that it takes its place in the order of its own file.
          claims.delete(id);
          claims.set(id, claim);
        }
      }
      for (const [id, use] of transcript.uses) if (!uses.has(id)) uses.set(id, use);
      if (transcript.hasReplies && !hasCounts && faults.length === 0)
        skipped.push({ agent: CLAUDE_CODE, path, reason: NO_USAGE });
    }
    return { requests: Array.from(claims.values(), ({ request }) => request), uses: [...uses.values()], skipped };
  },
};
