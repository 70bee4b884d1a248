import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { assignReaders } from "../../src/logs/assign-readers.ts";
import { openclaw } from "../../src/logs/readers/openclaw.ts";
import { folderWith } from "../support/cli.ts";
import { writeDatabase, zstdFrame } from "../support/databases.ts";

const MAIN = ".openclaw/agents/main";
const at = (second) => Date.UTC(2026, 11, 1, 0, 0, second);
const iso = (second) => new Date(at(second)).toISOString();
const header = (id, second = 0, more = {}) => ({ type: "session", id, timestamp: iso(second), cwd: "/repo", ...more });
const message = (second, fields) => ({
  type: "message",
  id: `e${second}`,
  timestamp: iso(second),
  message: { timestamp: at(second), ...fields },
});
const user = (second, content = "secret", more = {}) => message(second, { role: "user", content, ...more });
/** Its output is its second, which tells the replies apart. */
const reply = (second, more = {}) =>
  message(second, { role: "assistant", provider: "p", model: "m", usage: { input: 1, output: second }, ...more });
const calling = (second, name, input) =>
  reply(second, { content: [{ type: "toolCall", id: "0", name, arguments: input }] });
const inRun = (runId) => ({ __openclaw: { runId } });
const lines = (...events) => events.map((event) => `${JSON.stringify(event)}\n`).join("");
const rowsOf = (...events) => events.map((event_json) => ({ session_id: events[0].id, event_json }));

async function read(files, tables?) {
  const home = folderWith(files);
  if (tables) writeDatabase(join(home, MAIN, "agent/openclaw-agent.sqlite"), tables);
  const log = await openclaw.read(openclaw.find({ home, env: {} }), () => {});
  expect(JSON.stringify(log)).not.toContain("secret");
  const summary = log.requests.map(
    (each) => `${each.output} ${each.session} ${each.kind}${each.isOpening ? " opens" : ""}`,
  );
  return { ...log, summary, home };
}

test.each([
  [{}, ".clawdbot"],
  [{ OPENCLAW_PROFILE: "work" }, ".openclaw-work"],
  [{ OPENCLAW_HOME: "~/other" }, "other/.openclaw"],
  [{ OPENCLAW_HOME: "~/other", OPENCLAW_PROFILE: "work", OPENCLAW_STATE_DIR: "~/state" }, "other/state"],
])("with %j the state is in %s", (env, folder) => {
  const folders = [".clawdbot", ".openclaw-work", "other/.openclaw", "other/state"];
  const home = folderWith(Object.fromEntries(folders.map((each) => [`${each}/agents/a/sessions/s.jsonl`, ""])));
  expect(openclaw.find({ home, env }).map((path) => relative(home, path))).toEqual([
    join(folder, "agents/a/sessions/s.jsonl"),
  ]);
});

test("copies count once, and a deleted session still counts", async () => {
  const events = [
    header("s"),
    user(1),
    calling(2, "read", { path: "skills/ship/SKILL.md" }),
    reply(3, { responseId: "r" }),
  ];
  const { summary, uses, skipped } = await read(
    {
      [`${MAIN}/sessions/s.jsonl`]: lines(...events),
      [`${MAIN}/sessions/s.jsonl.reset.2026-12-01.zst`]: zstdFrame(lines(...events)),
      [`${MAIN}/sessions/s.jsonl.lock`]: "secret",
      [`${MAIN}/sessions/s.trajectory.jsonl`]: lines(reply(9)),
      [`${MAIN}/session-sqlite-import-archive/s.jsonl.imported-1`]: lines(...events),
      [`${MAIN}/sessions/gone.jsonl.deleted.2026-12-01.zst`]: zstdFrame(lines(header("gone"), user(4), reply(5))),
    },
    {
      transcript_events: rowsOf(...events),
      session_transcript_archives: [{ session_id: "gone", session_key: "agent:main:cron:1" }],
    },
  );
  expect(summary).toEqual(["2 s main opens", "3 s main", "5 gone job"]);
  expect(uses).toMatchObject([{ kind: "skill", name: "ship" }]);
  expect(skipped).toEqual([]);
});

test("a fork's copies stay with the parent, whichever is read first", async () => {
  const { summary } = await read({
    [`${MAIN}/sessions/a.jsonl`]: lines(header("fork", 5), user(1), reply(2), user(6), reply(7)),
    [`${MAIN}/sessions/b.jsonl`]: lines(header("parent"), user(1), reply(2)),
  });
  expect(summary).toEqual(["2 parent main opens", "7 fork main"]);
});

test("the session's key and the run's trigger tell the kind", async () => {
  const keys = {
    a: "agent:cron:main",
    b: "agent:main:main:heartbeat",
    c: "agent:main:cron:1:run:2",
    d: "agent:main:subagent:1",
  };
  const { summary } = await read(
    {},
    {
      transcript_events: [
        ...Object.keys(keys).flatMap((id, index) => rowsOf(header(id), user(1), reply(index + 2))),
        { session_id: "a", event_json: reply(9, inRun("r")) },
      ],
      session_windows: Object.entries(keys).map(([session_id, session_key]) => ({ session_id, session_key })),
      trajectory_runtime_events: [
        { run_id: "r", event_json: { type: "session.started", data: { trigger: "heartbeat" } } },
        { run_id: "r", event_json: { type: "model.completed", data: { usage: { output: 9 } } } },
      ],
    },
  );
  expect(summary).toEqual(["2 a main opens", "3 b heartbeat", "4 c job", "5 d subagent", "9 a heartbeat"]);
});

test("without those tables, the user's message tells it", async () => {
  const beat = user(1, "Wake up", { provenance: { sourceTool: "heartbeat" } });
  const { summary } = await read({
    [`${MAIN}/sessions/a.jsonl`]: lines(header("a"), beat, reply(2), reply(3, inRun("announce:v1")), user(4), reply(5)),
    [`${MAIN}/sessions/b.jsonl`]: lines(
      header("b"),
      user(1, [{ type: "text", text: "[cron:1 daily] secret" }]),
      reply(6),
    ),
    [`${MAIN}/sessions/c.jsonl`]: lines(header("c"), user(1, "[Tue 10:00] [Subagent Context]"), user(2), reply(7)),
    [`${MAIN}/sessions/d.jsonl`]: lines(header("d"), user(1), reply(8)),
    [`${MAIN}/sessions/sessions.json`]: JSON.stringify({ "agent:main:subagent:1": { sessionId: "d" } }, null, 2),
  });
  expect(summary).toEqual(["2 a heartbeat", "3 a main", "5 a main", "6 b job", "7 c subagent", "8 d subagent"]);
});

test("each agent is a profile", async () => {
  const transcript = lines(header("s"), reply(1));
  const { requests } = await read({
    [`${MAIN}/sessions/s.jsonl`]: transcript,
    ".openclaw/agents/ops/sessions/s.jsonl": transcript,
  });
  expect(requests.map(({ profile, model }) => `${profile} ${model}`)).toEqual(["main p/m", "ops p/m"]);
});

test("uses are named by the call, or better by its result", async () => {
  const result = (second, toolName, details) =>
    message(second, { role: "toolResult", toolCallId: "0", toolName, details });
  const { uses } = await read({
    [`${MAIN}/sessions/s.jsonl`]: lines(
      user(1, 'Use the "ship" skill for this request.\n\nsecret'),
      calling(2, "docs__find__all", {}),
      calling(3, "my-db__query", {}),
      result(4, "my-db__query", { mcpServer: "my.db", mcpTool: "query" }),
      calling(5, "sessions_spawn", { label: "find the secret", task: "secret" }),
      calling(6, "write", { path: "skills/new/SKILL.md" }),
    ),
  });
  expect(uses.map(({ kind, name, tool }) => [kind, name, tool])).toEqual([
    ["skill", "ship", undefined],
    ["mcp", "docs", "find__all"],
    ["mcp", "my.db", "query"],
    ["subagent", "unnamed", undefined],
  ]);
});

test("a bad row costs that row", async () => {
  const { summary, skipped } = await read(
    {},
    {
      transcript_events: [
        ...rowsOf(header("s"), '{"secret', reply(1, { usage: { input: "secret" } }), reply(2, { usage: { input: 0 } })),
        { session_id: "s", event_zstd: Buffer.from("secret") },
        { session_id: "s", event_zstd: zstdFrame(JSON.stringify(reply(3))) },
      ],
    },
  );
  expect(summary).toEqual(["3 s main"]);
  expect(skipped.map(({ reason, rows }) => [reason, rows])).toEqual([
    ["it is not a JSON object", 1],
    ["its token counts are not understood", 1],
    ["it cannot be decompressed", 1],
  ]);
});

test("a turn that Codex ran counts from its rollout, or from the transcript if that is gone", async () => {
  const record = (second) => ({
    timestamp: iso(second),
    type: "token_usage_record",
    payload: { response_id: `r${second}`, usage: { input_tokens: 9, output_tokens: second } },
  });
  const mirror = (second, thread) =>
    reply(second, { idempotencyKey: `codex-app-server:${thread}:${second}:assistant` });
  const beat = user(5, "[OpenClaw heartbeat poll]");
  const { summary, requests, home } = await read({
    [`${MAIN}/sessions/s.jsonl`]: lines(
      header("s"),
      user(1),
      mirror(4, "t"),
      beat,
      mirror(7, "t"),
      user(8),
      mirror(9, "gone"),
    ),
    [`${MAIN}/agent/codex-home/sessions/2026/rollout-t.jsonl`]: lines(
      { timestamp: iso(1), type: "session_meta", payload: { id: "t" } },
      ...[2, 3, 6].map(record),
    ),
  });
  expect(summary.sort()).toEqual(["2 s main", "3 s main", "6 s heartbeat", "9 s main"]);
  for (const request of requests) expect(request).toMatchObject({ agent: "openclaw", profile: "main" });
  expect([...assignReaders([home]).paths.keys()]).toEqual([openclaw]);
});
