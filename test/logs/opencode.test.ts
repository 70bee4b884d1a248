import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { assignReaders } from "../../src/logs/assign-readers.ts";
import { opencode } from "../../src/logs/readers/opencode.ts";
import { folderWith } from "../support/cli.ts";
import { writeDatabase } from "../support/databases.ts";

const DATA = ".local/share/opencode";
const at = (second) => Date.UTC(2026, 11, 1, 0, 0, second);
const session = (id, second = 0, parent_id = null) => ({ id, directory: "/repo", time_created: at(second), parent_id });
/** Its output is its second, which tells the replies apart. */
const usage = (second) => ({ time: { created: at(second) }, tokens: { input: 1, output: second } });
const reply = (session_id, second, more = {}) => ({
  id: `msg_${session_id}${second}`,
  session_id,
  data: { role: "assistant", providerID: "p", modelID: "m", ...usage(second), ...more },
});
const call = (message_id, tool, input = {}) => ({
  message_id,
  data: { type: "tool", tool, callID: tool, state: { input, output: "secret" } },
});

async function read(tables, files = {}) {
  const home = folderWith(files);
  if (tables) writeDatabase(join(home, DATA, "opencode.db"), tables);
  const log = await opencode.read(opencode.find({ home, env: {} }), () => {});
  expect(JSON.stringify(log)).not.toContain("secret");
  const summary = log.requests.map(({ output, session, kind, isOpening, followsCompaction }) =>
    [output, session, kind, isOpening && "opens", followsCompaction && "compacted"].filter(Boolean).join(" "),
  );
  const used = log.uses.map(({ kind, name, tool }) => [kind, name, tool].filter(Boolean).join(" "));
  return { ...log, summary, used, home };
}

test("finds each channel's database, unless one is named", () => {
  const names = [`${DATA}/opencode-beta.db`, `${DATA}/opencode.db`, `${DATA}/own.db`, "xdg/opencode/opencode.db"];
  const home = folderWith(Object.fromEntries([...names, `${DATA}/opencode.db-wal`].map((name) => [name, ""])));
  const found = (env) => opencode.find({ home, env }).map((path) => relative(home, path).replaceAll("\\", "/"));
  expect(found({})).toEqual(names.slice(0, 2));
  expect(found({ OPENCODE_DB: "own.db" })).toEqual([names[2]]);
  expect(found({ OPENCODE_DB: join(home, names[3]) })).toEqual([names[3]]);
  expect(found({ OPENCODE_DB: ":memory:" })).toEqual([]);
  expect(found({ XDG_DATA_HOME: join(home, "xdg") })).toEqual([names[3]]);
});

test("a fork's copies count once, also if the parent was deleted", async () => {
  const forks = [reply("a", 1), reply("b", 1), reply("b", 6)];
  const part = ["msg_a1", "msg_b1"].map((id) => call(id, "skill", { name: "ship" }));
  const sessions = [session("a", 5), session("b", 5), session("parent")];
  const withParent = await read({ session: sessions, message: [...forks, reply("parent", 1)], part });
  expect(withParent.summary.sort()).toEqual(["1 parent main opens", "6 b main"]);
  expect(withParent.used).toEqual(["skill ship"]);
  expect((await read({ session: sessions, message: forks })).summary).toEqual(["1 a main", "6 b main"]);
});

test("only a summary that was finished compacts, and each has a thread of its own", async () => {
  const failed = { summary: true, error: { name: "secret" }, tokens: {} };
  const message = [
    reply("a", 1, failed),
    reply("a", 2),
    ...[3, 4].map((n) => reply("a", n, { summary: true })),
    reply("a", 5),
  ];
  const { summary, requests } = await read({ session: [session("a")], message });
  expect(summary).toEqual(["2 a main opens", "3 a compaction", "4 a compaction compacted", "5 a main compacted"]);
  expect(new Set(requests.map(({ thread }) => thread)).size).toBe(3);
});

test("reasoning is added to the output unless the total shows that it is in it", async () => {
  const message = [11, 15].map((total) => reply("a", total, { tokens: { total, input: 1, output: 10, reasoning: 4 } }));
  expect((await read({ message })).requests.map(({ output }) => output)).toEqual([10, 14]);
});

test("built-in tools are no MCP tools", async () => {
  const part = ["apply_patch", "read", "my_docs_find"].map((tool) => call("msg_a1", tool));
  const { used } = await read({
    message: [reply("a", 1)],
    part: [...part, call("msg_a1", "read_mcp_resource", { server: "db" })],
  });
  expect(used).toEqual(["mcp my_docs_find", "mcp db"]);
});

test("reads the old files, and counts once what was migrated", async () => {
  const stored = (path, value) => [`${DATA}/storage/${path}.json`, JSON.stringify(value, null, 2)];
  const storedReply = (sessionID, second) => {
    const { id, data } = reply(sessionID, second);
    return stored(`message/${sessionID}/${id}`, { id, sessionID, ...data });
  };
  const about = { projectID: "p", directory: "/repo", title: "secret", time: { created: at(0) } };
  const files = Object.fromEntries([
    stored("session/p/ses_a", { id: "ses_a", ...about }),
    stored("session/p/ses_b", { id: "ses_b", parentID: "ses_a", ...about }),
    storedReply("ses_a", 1),
    storedReply("ses_b", 2),
    stored("part/msg_ses_a1/prt_1", {
      id: "prt_1",
      sessionID: "ses_a",
      messageID: "msg_ses_a1",
      ...call("", "task", { subagent_type: "review" }).data,
    }),
  ]);
  for (const tables of [undefined, { message: [reply("ses_a", 1)] }]) {
    const { summary, used, requests, home } = await read(tables, files);
    expect(summary).toEqual(["1 ses_a main opens", "2 ses_b subagent"]);
    expect(used).toEqual(["subagent review"]);
    expect(requests[1]).toMatchObject({ project: "/repo", model: "p/m" });
    expect(assignReaders([home]).paths.get(opencode)).toHaveLength(tables ? 6 : 5);
  }
});

test("reads version 2's tables beside the old ones", async () => {
  const row = (session_id, second, type, data) => ({
    id: `v2_${session_id}${second}`,
    session_id,
    type,
    data: { time: { created: at(second) }, ...data },
  });
  const answer = (id, second, content = []) =>
    row(id, second, "assistant", { model: { providerID: "p", id: "m" }, content, ...usage(second) });
  const tool = (name, state) => ({ type: "tool", id: name, name, state });
  const { summary, used } = await read({
    message: [reply("a", 1)],
    session_v2: [session("a"), session("b", 3, "a")],
    session_message: [
      answer("a", 1),
      answer("a", 2, [
        tool("skill", { input: { id: "ship" } }),
        tool("subagent", { input: { agent: "review", prompt: "secret" } }),
        tool("execute", { metadata: { toolCalls: [{ tool: "docs.find" }, { tool: "search" }] } }),
      ]),
      answer("b", 4),
      row("a", 5, "compaction", { status: "completed", summary: "secret" }),
      row("a", 6, "skill", { skill: "plan", text: "secret" }),
      answer("a", 7),
    ],
  });
  expect(summary).toEqual(["1 a main opens", "2 a main", "7 a main compacted", "4 b subagent"]);
  expect(used).toEqual(["skill ship", "subagent review", "mcp docs find", "skill plan"]);
});

test("a bad row costs that row, and a bad database that file", async () => {
  const message = [{ ...reply("a", 1), data: '{"secret' }, reply("a", 2, { tokens: { input: -1 } }), reply("a", 3)];
  const { summary, skipped } = await read(
    { message, credential: [{ value: "secret" }] },
    { [`${DATA}/opencode-dev.db`]: "secret".repeat(99) },
  );
  expect(summary).toEqual(["3 a main"]);
  expect(skipped.map(({ reason, rows }) => [reason, rows])).toEqual([
    ["it is not a SQLite database", undefined],
    ["it is not a JSON object", 1],
    ["its token counts are not understood", 1],
  ]);
});
