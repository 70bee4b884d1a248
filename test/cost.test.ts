import { resolve } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { costSession } from "../src/commands/cost.ts";
import { formatCostText } from "../src/reporters/cost-text.ts";
import { formatMarkdown } from "../src/reporters/markdown.ts";
import { cli, folderWith, repositoryWith } from "./support/cli.ts";
import { stateOf, writeDatabase } from "./support/databases.ts";
import { manyTools } from "./support/mcp.ts";
import { absolute, briefly, lint, linted, sessionOf } from "./support/memory.ts";
import { job, openclawHome, openclawJobs } from "./support/openclaw.ts";
import { optimized, SECTION, TITLE } from "./support/optimize.ts";
import { currentWording } from "./support/wording.ts";

const cost = (files, options = {}) => costSession(sessionOf(files, options), absolute(options.cwd ?? "."));
const totalOf = (files, options) => cost(files, options).bills[0].dollars.total;
const shown = (files, options) => formatCostText(cost(files, options), { columns: 200, color: false });

const CODEX = { agents: ["codex"] };
const SMALL = { "AGENTS.md": TITLE };
const WITH_TABLE = { "AGENTS.md": TITLE + SECTION.orders("Rules", 1000) + SECTION.table("Modules", 8000) };
const beating = (every, files = {}) =>
  openclawHome({ model: "anthropic/claude-opus-4-6", heartbeat: { every, target: "none" } }, files);

describe("the bill", () => {
  test("is one cold request and the rest cached, in each session", () => {
    const prices = { "gpt-x": { input: 10, cacheRead: 1, cacheWrite: 10, output: 50 } };
    const workload = { people: 2, sessionsPerDay: 5, requestsPerSession: 11, daysPerMonth: 10 };
    const [bill] = cost(SMALL, { ...CODEX, model: "gpt-x", config: { prices, workload } }).bills;
    const expected = (100 * bill.tokens * (10 + 10 * 1)) / 1e6;
    expect(bill.dollars.total).toBeCloseTo(expected, 2);
    expect(bill.dollars.unattended).toBe(0);
  });

  test("is shared out among its sources, and includes what runs unattended", () => {
    const [{ dollars, sources, schedules }] = cost(beating("30m")).bills;
    expect(dollars.unattended).toBeGreaterThan(1);
    expect(dollars.total).toBeCloseTo(dollars.interactive + dollars.unattended, 2);
    expect(sources.reduce((all, source) => all + source.dollars, 0)).toBeCloseTo(dollars.total, 1);
    expect(schedules).toMatchObject([{ kind: "heartbeat", runs: 1440, dollars: dollars.unattended }]);
  });

  test("is null for a model with no price, and says how to give one", () => {
    const options = { ...CODEX, model: "in-house" };
    expect(cost(SMALL, options)).toMatchObject({ bills: [{ dollars: { total: null } }], savings: [] });
    expect(shown(SMALL, options)).toContain('No price is known for in-house: give one under "prices"');
  });

  test("is the figure that lint and optimize give", () => {
    const total = totalOf(WITH_TABLE, CODEX);
    expect(lint(WITH_TABLE, CODEX).prompts[0].dollars.total).toBe(total);
    expect(optimized(WITH_TABLE, CODEX).before.prompts[0].dollars.total).toBe(total);
  });

  test("says what it rests on", () => {
    expect(shown(SMALL, CODEX)).toMatch(/5,040 requests a month.*our default.*list prices.*a floor.*quota/s);
  });
});

describe("a saving", () => {
  test("by trimming equals the bill of the trimmed files, in which the rules stay", () => {
    const { savings, bills } = cost(WITH_TABLE, CODEX);
    const trimmed = optimized(WITH_TABLE, { ...CODEX, trim: [absolute("AGENTS.md")] });
    expect(trimmed.headings).toEqual(["Modules"]);
    expect(savings).toMatchObject([{ command: "agent-budget optimize --trim AGENTS.md" }]);
    expect(savings[0].dollars).toBeCloseTo(bills[0].dollars.total - totalOf(trimmed.files, CODEX), 1);
  });

  test("by removing a server equals the bill without it", () => {
    const options = { agents: ["opencode"], model: "anthropic/claude-opus-4-6", tools: { wiki: manyTools(30) } };
    const files = { ...SMALL, "opencode.json": { mcp: { wiki: { type: "local", command: ["wiki"] } } } };
    const [saving] = cost(files, options).savings;
    expect(saving.text).toContain('"wiki"');
    const without = totalOf({ ...SMALL, "opencode.json": { mcp: {} } }, options);
    expect(saving.dollars).toBeCloseTo(totalOf(files, options) - without, 1);
  });

  test("counts once in the total, where two changes take off the same dollars", () => {
    const { savings, savingsTotal, bills } = cost(beating("5m", { "AGENTS.md": WITH_TABLE["AGENTS.md"] }));
    const each = savings.map(({ dollars }) => dollars);
    expect(savings.map(({ rule }) => rule)).toEqual(
      expect.arrayContaining(["heartbeat-misses-cache", "base-prompt-size"]),
    );
    expect(each).toEqual(each.toSorted((a, b) => b - a));
    expect(savingsTotal).toBeGreaterThan(each[0]);
    expect(savingsTotal).toBeLessThan(each.reduce((a, b) => a + b) - 1);
    expect(savingsTotal).toBeLessThan(bills[0].dollars.total);
  });

  test("is not added up over agents that read the same file", () => {
    const { savings } = cost({ ...WITH_TABLE, "CLAUDE.md": "@AGENTS.md\n" }, { agents: ["codex", "claude-code"] });
    const parts = savings[0].bills.map(({ dollars }) => dollars);
    expect(parts).toHaveLength(2);
    expect(savings[0].dollars).toBe(Math.max(...parts));
  });

  test("never removes standing orders", () => {
    expect(cost({ "AGENTS.md": TITLE + SECTION.orders("Rules", 9000) }, CODEX).savings).toEqual([]);
  });
});

describe("with several profiles and jobs", () => {
  const list = [
    { id: "main", default: true },
    { id: "ops", model: "openai/gpt-6-astra", workspace: "~/.openclaw/workspace" },
  ];
  const profiles = (jobs) => {
    const files = openclawJobs(jobs, { heartbeat: { every: "30m", target: "none" } });
    return { ...files, "openclaw.json": { agents: { ...files["openclaw.json"].agents, list } } };
  };

  test("a saving is less by what it adds to people's requests", () => {
    const { dollars, bills } = cost(profiles([])).savings.find(({ text }) => text.includes("cacheRetention"));
    expect(bills).toHaveLength(2);
    expect(dollars).toBeCloseTo(bills[0].dollars + bills[1].dollars, 1);
  });

  test("the total leaves out a second interval for the heartbeat, and is not given to one profile", () => {
    const files = profiles([job()]);
    const { savings, savingsTotal } = cost(files);
    expect(savings.map(({ isInTotal }) => isInTotal)).toEqual([true, true, false]);
    expect(savingsTotal).toBeCloseTo(savings[0].dollars + savings[1].dollars, 1);
    expect(shown(files)).toMatch(/The job "Inbox" in .*an alternative.*"main" \$\d+ and OpenClaw "ops" \$/s);
  });

  test("a job with no price does not hide the rest of its bill", () => {
    const files = openclawJobs([job({}, { model: "acme/in-house" })]);
    const total = totalOf(openclawJobs([]));
    expect(cost(files).bills).toMatchObject([{ dollars: { total: null }, pricedPart: { total } }]);
    expect(shown(files, { config: { budget: { dollars: 1 } } })).toMatch(/OpenClaw +\$[\d.]+\+ .*over your budget/);
  });

  test("a yearly job is not said to run each month", () => {
    const yearly = job({ schedule: { kind: "cron", expr: "0 0 1 1 *" } });
    expect(shown(openclawJobs([yearly]))).toContain("less than one request");
  });
});

test("a heartbeat with no config is said to wait for an owner, and still gets its advice", () => {
  const text = shown(SMALL, { agents: ["openclaw"], model: "anthropic/claude-opus-4-6" });
  expect(text).toMatch(/Of that, \$\d+ is spent only once an owner is set.*cacheRetention/s);
  expect(text).not.toContain(currentWording("We found no change"));
});

test("a workload is shown as it was given", () => {
  const config = { workload: { people: 2.5, sessionsPerDay: 0.04 } };
  expect(shown(SMALL, { ...CODEX, config })).toContain("2.5 people, each with 0.04 sessions");
});

describe("budget.dollars", () => {
  const budget = (dollars) => ({ ...CODEX, config: { budget: { dollars } } });

  test("fails just past the bill", () => {
    const total = totalOf(SMALL, CODEX);
    expect(briefly(SMALL, budget(total))).toEqual([]);
    expect(briefly(SMALL, budget(total - 0.01))).toEqual(["AGENTS.md:1 error over-budget"]);
  });

  test("is no saving when it is exceeded", () => {
    expect(cost(SMALL, budget(1)).untriedSavings).toEqual([]);
  });

  test("holds for each agent, and not for their sum", () => {
    const files = { ...SMALL, "CLAUDE.md": "@AGENTS.md\n" };
    const agents = ["codex", "claude-code"];
    const most = Math.max(...cost(files, { agents }).bills.map(({ dollars }) => dollars.total));
    expect(briefly(files, { ...budget(most), agents })).toEqual([]);
  });

  test("does not pass in silence on a model with no price", () => {
    expect(briefly(SMALL, { ...budget(1), model: "in-house" })).toEqual(["AGENTS.md:1 warning over-budget"]);
  });
});

test("a pull request that only changes the model shows the change in dollars a month", () => {
  const on = (model) => ({ "CLAUDE.md": TITLE, ".claude/settings.json": { model } });
  const rise = totalOf(on("opus")) - totalOf(on("haiku"));
  const comment = formatMarkdown(linted(on("opus"), { before: on("haiku") }));
  expect(rise).toBeGreaterThan(1);
  expect(comment).toContain(`+$${rise.toFixed(2)}`);
  expect(comment).not.toContain(currentWording("No base prompt changes"));
});

describe("the command", () => {
  afterEach(() => vi.unstubAllEnvs());
  const jsonOf = async (folder, ...flags) =>
    JSON.parse((await cli(folder, ["cost", "--format=json", ...flags])).stdout);

  test("counts the jobs in OpenClaw's database, and leaves it as it was", async () => {
    const files = Object.entries(openclawJobs([])).filter(([path]) => !path.startsWith("cron/"));
    const folder = repositoryWith(
      Object.fromEntries(
        files.map(([path, content]) => [path, typeof content === "string" ? content : JSON.stringify(content)]),
      ),
    );
    writeDatabase(`${folder}/state/openclaw.sqlite`, { cron_jobs: [{ job_id: "j1", enabled: 1, job_json: job() }] });
    const state = stateOf(`${folder}/state`);
    const [{ schedules, dollars }] = (await jsonOf(folder)).bills;
    expect(schedules).toMatchObject([{ kind: "job", name: "Inbox", dollars: dollars.unattended }]);
    expect(dollars.unattended).toBeGreaterThan(1);
    expect((await jsonOf(folder)).untriedSavings).toMatchObject([{ problem: expect.stringContaining('"Inbox"') }]);
    expect(stateOf(`${folder}/state`)).toEqual(state);
  });

  test("with --measured takes each agent's workload from its logs, and says which it had to assume", async () => {
    for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, resolve("fixtures/logs/claude-code/breaks/home"));
    for (const name of ["CLAUDE_CONFIG_DIR", "CODEX_HOME", "XDG_CONFIG_HOME"]) vi.stubEnv(name, undefined);
    const folder = repositoryWith({ "CLAUDE.md": TITLE });
    const { bills, workloadOrigin } = await jsonOf(folder, "--measured", "--agent=claude-code", "--agent=codex");
    const [claude, codex] = ["claude-code", "codex"].map((id) => bills.find(({ agent }) => agent === id));
    expect(workloadOrigin).toBe("measured");
    expect(claude).toMatchObject({
      workload: { sessionsPerDay: 2, requestsPerSession: 4 },
      measuredFrom: expect.stringContaining("in other projects"),
    });
    expect(claude.dollars.total).toBeLessThan((await jsonOf(folder)).bills[0].dollars.total / 10);
    expect(codex).toMatchObject({ workload: { sessionsPerDay: 6 }, measuredFrom: null });
  });

  test("prints the bill, and names a config key that is wrong", async () => {
    const folder = repositoryWith(SMALL);
    expect(await cli(folder, ["cost"])).toMatchObject({ code: 0, stdout: expect.stringMatching(/Codex +\$\d/) });
    const wrong = repositoryWith({ ...SMALL, "agent-budget.config.json": '{ "workload": { "people": -1 } }' });
    expect(await cli(wrong, ["cost"])).toMatchObject({ code: 2, stderr: expect.stringContaining("people") });
  });

  test("says so where there is no agent", async () => {
    expect((await cli(folderWith(), ["cost"])).stdout).toContain("No agent found");
  });
});
