import { describe, expect, test } from "vitest";
import { cronSchedule, runsPerMonth } from "../../src/prompt/schedule.ts";
import { unattendedOf } from "../../src/prompt/unattended.ts";
import { sessionOf } from "../support/memory.ts";
import { job, openclawJobs } from "../support/openclaw.ts";

const promptsOf = (files, setup = {}) => sessionOf(files).but(setup).analyze().prompts;
const runsOf = (files, setup = {}) => unattendedOf(promptsOf(files, setup)[0]);
const only = (...args) => runsOf(openclawJobs([job(...args)]))[0];
const notesOf = (files, setup = {}) => promptsOf(files, setup)[0].notCounted.join("\n");
const paths = ({ sources }) => sources.flatMap(({ path }) => path?.replace("/repo/workspace/", "") ?? []);
const every = (minutes) => ({ schedule: { kind: "every", everyMs: 60_000 * minutes } });

describe("a cron expression", () => {
  test.each([
    ["* * * * *", 43_200],
    ["* * * * * *", 2_592_000],
    ["*/30 0 9 * * *", 60],
    ["0 9 * * MON-FRI", (5 * 30) / 7],
    ["@daily", 30],
    ["0 0 1 * *", (12 * 30) / 365],
    ["0 0 L * *", (12 * 30) / 365],
    ["0 9 15 * 1", ((52 + 11) * 30) / 365],
    ["0 0 30 2 *", 0],
  ])("%s runs %d times a month", (expression, runs) => {
    expect(runsPerMonth(cronSchedule(expression))).toBeCloseTo(runs);
  });

  test("has the gaps between its runs", () => {
    expect(Object.fromEntries(cronSchedule("0,2 9 * * *"))).toEqual({
      120: expect.closeTo(30),
      86280: expect.closeTo(30),
    });
  });
});

describe("a job", () => {
  test("that comes after the cache has expired writes all of it", () => {
    const { kind, name, runsPerMonth, tokens, dollars } = only(every(60));
    expect({ kind, name, runsPerMonth }).toEqual({ kind: "job", name: "Inbox", runsPerMonth: 720 });
    expect(dollars.least).toBeCloseTo((720 * tokens * 1.2 * 6.25) / 1e6, 1);
  });

  test("that finds the cache still writes what follows the last breakpoint, unless its session goes on", () => {
    const { sources, tokens, dollars } = only(every(1));
    const own = sources.at(-1).tokens + sources.at(-2).tokens;
    expect(dollars.least).toBeCloseTo((43_200 * 1.2 * ((tokens - own) * 0.5 + own * 6.25)) / 1e6, 0);
    expect(only({ ...every(1), sessionTarget: "session:mail" }).dollars.least).toBeCloseTo(
      (43_200 * 1.2 * tokens * 0.5) / 1e6,
      0,
    );
  });

  test("finds the cache that a frequent one keeps warm", () => {
    const [often, hourly] = runsOf(openclawJobs([job(every(1)), job({ id: "other", ...every(60) })]));
    expect(hourly.dollars.least).toBeCloseTo(often.dollars.least / 60);
  });

  test("sends the files of its kind of session", () => {
    const four = ["AGENTS.md", "SOUL.md", "IDENTITY.md", "USER.md"];
    const event = { sessionTarget: "main", payload: { kind: "systemEvent", text: "Look." } };
    expect(paths(only())).toEqual(four);
    expect(paths(only({ sessionTarget: "current" }))).toEqual(four);
    expect(paths(only(event))).toEqual([...four, "MEMORY.md"]);
    expect(paths(only({}, { lightContext: true }))).toEqual([]);
    expect(paths(only({}, { message: "TZ=UTC python3 sync.py" }))).toEqual([]);
    expect(paths(only({}, { message: "python3 sync.py", lightContext: false }))).toEqual(four);
  });

  test("sends only the tools that it allows", () => {
    const tools = (toolsAllow) => only({}, { toolsAllow }).sources.find(({ name }) => name === "tools").tokens;
    expect(tools(["*"])).toBe(tools(undefined));
    expect(tools(["read"])).toBeLessThan(tools(undefined));
    expect(tools([])).toBe(0);
  });

  test("takes its own model, else the one for subagents", () => {
    const jobs = [job({}, { model: "anthropic/claude-haiku-4-5" }), job({ id: "other" })];
    const runs = runsOf(openclawJobs(jobs, { subagents: { model: "anthropic/claude-sonnet-4-6" } }));
    expect(runs.map(({ price }) => price.model)).toEqual(["claude-haiku-4-5", "claude-sonnet-4-6"]);
  });

  test("belongs to its agent", () => {
    const jobs = [job({ name: "first" }), job({ name: "second", agentId: "B" }), job({ name: "lost", agentId: "c" })];
    const agents = { defaults: { heartbeat: { every: "0m" } }, entries: { a: { default: true }, b: {} } };
    const files = { "openclaw.json": { agents }, "cron/jobs.json": { jobs } };
    expect(promptsOf(files).map((prompt) => unattendedOf(prompt).map(({ name }) => name))).toEqual([
      ["first"],
      ["second"],
    ]);
    expect(notesOf(files)).toContain('1 job of an agent that is not in view ("lost")');
  });

  test("in an older shape is read", () => {
    const [runs] = runsOf(openclawJobs([{ jobId: "old", schedule: { cron: "0 * * * *" }, message: "Look." }]));
    expect(runs).toMatchObject({ name: "old", runsPerMonth: expect.closeTo(720) });
  });

  test.each([
    [{ enabled: false }],
    [{ payload: { kind: "command", argv: ["true"] } }],
    [{ payload: { kind: "heartbeat" } }],
    [{ payload: { kind: "systemEvent", text: "Look." }, wakeMode: "next-heartbeat" }],
  ])("with %j costs nothing", (fields) => {
    const files = openclawJobs([job(fields)]);
    expect(runsOf(files)).toEqual([]);
    expect(notesOf(files)).not.toContain("job");
  });

  test("costs nothing with the scheduler off", () => {
    expect(runsOf(openclawJobs([job()], {}, { cron: { enabled: false } }))).toEqual([]);
  });

  test.each([
    [{ schedule: { kind: "at", at: "2026-01-01T00:00:00Z" } }, "with a single run"],
    [{ schedule: { kind: "stream" } }, "started by events"],
    [{ trigger: { script: "return {}" } }, "started by events"],
    [{ schedule: { kind: "cron", expr: "61 * * * *" } }, "with a schedule that is not valid"],
    [every(0), "with a schedule that is not valid"],
    [{ payload: null }, "without a payload"],
  ])("with %j is named as not counted", (fields, cause) => {
    const files = openclawJobs([job(fields)]);
    expect(runsOf(files)).toEqual([]);
    expect(notesOf(files)).toContain(`1 job ${cause} ("Inbox")`);
  });
});

describe("the jobs file", () => {
  const saved = (content) => ({ ...openclawJobs([]), "cron/jobs.json": content });
  const text = JSON.stringify({ jobs: [job()] }, null, 2);

  test("is read with a BOM and CRLF", () => {
    expect(runsOf(saved(`\uFEFF${text.replaceAll("\n", "\r\n")}`))).toHaveLength(1);
  });

  test.each([
    [text.slice(0, -9), "not valid JSON"],
    [Buffer.from(`\uFEFF${text}`, "utf16le"), "UTF-16"],
    ['{ "jobs": 3 }', 'no list under "jobs"'],
  ])("that is broken names the cause", (content, cause) => {
    expect(notesOf(saved(content))).toMatch(new RegExp(`jobs in cron/jobs.json .*${cause}`));
  });
});

describe("the database", () => {
  const files = { ...openclawJobs([job({ name: "Stale" })]), "state/openclaw.sqlite": "SQLite format 3" };
  const row = (fields) => ({ job_id: "j1", enabled: 1, job_json: JSON.stringify(job()), ...fields });

  test("is named as not counted without a reader", () => {
    expect(notesOf(files)).toContain("jobs in OpenClaw's database (cost counts them)");
  });

  test("beats the file, and its jobs get a command in place of an edit", () => {
    const asked = [];
    const readTable = (...args) => asked.push(args) && [row(), row({ enabled: 0 }), row({ job_json: "{" })];
    const [prompt] = promptsOf(files, { readTable });
    expect(asked).toEqual([["/repo/state/openclaw.sqlite", "cron_jobs"]]);
    expect(unattendedOf(prompt).map(({ name }) => name)).toEqual(["Inbox"]);
    expect(prompt.notCounted).toContain("1 job in state/openclaw.sqlite (not valid JSON)");
    expect(prompt.settings.jobs[0].slowDown(7200)).toEqual({
      text: "Run it every 2 hours with `openclaw cron edit j1 --every 2h`.",
    });
  });

  test("that cannot be read costs only its jobs", () => {
    const readTable = () => {
      throw new Error("database is locked");
    };
    expect(notesOf(files, { readTable })).toContain("jobs in state/openclaw.sqlite (database is locked)");
  });
});
