import { expect, test } from "vitest";
import { Api } from "../../src/action/api.ts";
import { keepComment } from "../../src/action/comment.ts";
import { git } from "../support/cli.ts";
import { lines } from "../support/text.ts";
import { BOT } from "./github.ts";
import { CUTS, checkOut, github, pullRequest, runJob } from "./job.ts";

const MARKER = "<!-- agent-budget -->";
const old = (login = BOT, id = 500) => ({ id, user: { login }, body: `${MARKER}\nold` });
const chatter = () => Array.from({ length: 130 }, (_, id) => ({ id, user: { login: "someone" }, body: "Fine." }));
const cutting = () => checkOut(pullRequest(CUTS));

test("the first run comments, and the same result is not written twice", async () => {
  const [job, api] = [cutting(), await github()];
  const { code, summary } = await runJob(job, api);
  await runJob(job, api);
  expect({ code, writes: api.writes() }).toEqual({ code: 1, writes: ["POST"] });
  expect(api.comments[0].body).toBe(`${MARKER}\n${summary}`);
  expect(summary).toContain(`/o/r/blob/${git(job.workspace, "rev-parse", "HEAD")}/api/AGENTS.md`);
  expect(api.requests[0].authorization).toBe("Bearer test-token");
});

test.each([
  ["the job's token", { comments: [old()] }],
  ["a comment on page two", { comments: [...chatter(), old()] }],
  ["a person's token", { comments: [old(BOT, 1), old("me")], user: "me" }],
  ["an app's token", { comments: [old(BOT, 1), old("app[bot]")], app: "app[bot]" }],
])("updates its own comment, with %s", async (_, options) => {
  const api = await github(options);
  await runJob(cutting(), api);
  expect(api.writes()).toEqual(["PATCH"]);
  expect(api.comments.at(-1).body).toContain("truncated-file");
});

test("leaves alone the comments of others that have the marker", async () => {
  const api = await github({ comments: [old("someone"), old("other[bot]", 501), { ...old(), id: 502, user: null }] });
  await runJob(cutting(), api);
  expect(api.writes()).toEqual(["POST"]);
});

test("runs with different inputs keep a comment each", async () => {
  const api = await github({ comments: [old()] });
  await runJob(cutting(), api, { agents: "codex" });
  expect(api.writes()).toEqual(["POST"]);
});

test("does not follow a link to another origin", async () => {
  const other = await github();
  const api = await github({ comments: chatter(), nextOrigin: other.url });
  const { log } = await runJob(cutting(), api);
  expect([other.requests, api.writes()]).toEqual([[], []]);
  expect(log).toContain("is not GitHub's API");
});

test.each([
  [403, (method) => method !== "GET" && 403, /^::notice::.*403.*pull-requests: write/m],
  [500, () => 500, /^::warning::The comment was not written: GitHub answered 500/m],
])("the verdict and the summary outlast a %i", async (_, fail, message) => {
  const api = await github({ fail });
  const failing = await runJob(cutting(), api);
  const passing = await runJob(checkOut(pullRequest({ "AGENTS.md": lines(401) })), api);
  expect([failing.code, passing.code]).toEqual([1, 0]);
  expect(failing.summary).toContain("truncated-file");
  expect(passing.summary).toContain("AGENTS.md");
  expect(passing.log).toMatch(message);
});

test("gives up on an API that never answers", async () => {
  const { url } = await github({ fail: () => "hang" });
  const draft = { marker: MARKER, write: () => "text", hasNews: true };
  await expect(keepComment(new Api(url, "t", AbortSignal.timeout(50)), "o/r", 7, draft)).rejects.toThrow(/timeout/);
});

test("a long report is cut to fit a comment, and is whole in the summary", async () => {
  const files = Array.from({ length: 150 }, (_, n) => [`${"folder-".repeat(12)}${n}/AGENTS.md`, lines(20, `p${n}`)]);
  const config = { "agent-budget.config.json": '{ "budget": { "file": 10 } }' };
  const api = await github();
  const { summary } = await runJob(checkOut(pullRequest({ ...Object.fromEntries(files), ...config })), api);
  expect(summary.length).toBeGreaterThan(65_536);
  expect(api.comments).toHaveLength(1);
  expect(api.comments[0].body.length).toBeLessThanOrEqual(65_536);
});

test("a change that moves nothing makes no comment, but updates an old one", async () => {
  const job = checkOut(pullRequest({ "main.c": "int x;" }));
  const [fresh, commented] = [await github(), await github({ comments: [old()] })];
  expect(await runJob(job, fresh)).toMatchObject({ code: 0, errors: 0, growth: 0 });
  await runJob(job, commented);
  expect([fresh.writes(), commented.writes()]).toEqual([[], ["PATCH"]]);
});

test("comment: false asks the API nothing", async () => {
  const api = await github();
  expect((await runJob(cutting(), api, { comment: "false" })).code).toBe(1);
  expect(api.requests).toEqual([]);
});
