import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Tariff } from "../../src/logs/pricing.ts";
import { DAY, explained, MINUTE, NOON, request, use } from "../support/logged.ts";
import { report } from "../support/memory.ts";
import { skill } from "../support/text.ts";

describe("totals", () => {
  test("each kind of token has its own rate, and the whole prompt picks the tier", () => {
    const mixed = { input: 1000, cacheRead: 10_000, cacheWrite: 3000, cacheWrite1h: 1000, output: 200, reasoning: 50 };
    const { totals, hitShare } = explained([mixed]);
    expect(totals).toEqual({ requests: 1, ...mixed, dollars: 0.075 });
    expect(hitShare).toBe(10 / 14);
    expect(explained([{ input: 1, cacheRead: 200_000, output: 1000 }]).totals.dollars).toBe(0.50002);
  });

  test("a model with no price is named, and is never $0", () => {
    const { totals, breakdowns, unpricedModels } = explained([{ input: 1000 }, { input: 5000, model: "mystery" }]);
    expect([totals.dollars, unpricedModels]).toEqual([0.01, ["mystery"]]);
    expect(breakdowns.model.map(({ dollars }) => dollars)).toEqual([0.01, null]);
    expect(breakdowns.day).toMatchObject([{ requests: 2, unpricedRequests: 1 }]);
    expect(explained([{ input: 5000, model: "mystery" }]).totals.dollars).toBeNull();
  });

  test("a price is looked up once for each model and day", () => {
    const lookUp = vi.fn();
    const tariff = new Tariff(lookUp);
    const noon = Date.UTC(2026, 11, 1, 12);
    for (const time of [noon, noon + MINUTE, noon + DAY, noon]) tariff.ratesOf(request({ time }));
    expect(lookUp.mock.calls.map(([, time]) => time)).toEqual([noon, noon + DAY]);
  });

  test.each([
    ["Asia/Kathmandu", "2026-12-01T18:15:00Z"],
    ["America/Los_Angeles", "2026-12-02T08:00:00Z"],
  ])("days are local, and a period holds both its ends (%s)", (zone, midnight) => {
    const { TZ = Intl.DateTimeFormat().resolvedOptions().timeZone } = process.env;
    onTestFinished(() => void Object.assign(process.env, { TZ }));
    process.env.TZ = zone;
    const requests = [-1, 0, DAY - 1, DAY].map((offset) => ({ time: Date.parse(midnight) + offset }));
    const daysOf = (period) =>
      explained(requests, period).breakdowns.day.map(({ key, requests }) => `${key} ${requests}`);
    expect(daysOf({})).toEqual(["2026-12-01 1", "2026-12-02 2", "2026-12-03 1"]);
    expect(daysOf({ since: "2026-12-02", until: "2026-12-02" })).toEqual(["2026-12-02 2"]);
  });

  test("a request with no time counts only where no period is given", () => {
    expect(explained([{ time: undefined }]).breakdowns.day).toMatchObject([{ key: null, requests: 1 }]);
    expect(explained([{ time: undefined }], { since: "2020-01-01" })).toMatchObject({
      totals: { requests: 0 },
      undatedRequests: 1,
    });
  });
});

describe("cache breaks", () => {
  const WRITE = { cacheWrite: 10_000 };
  const LATE = { ...WRITE, time: NOON + 6 * MINUTE };
  const causesOf = (...requests) => explained(requests).breaks.map(({ cause }) => cause);

  test.each([
    ["model", { ...LATE, model: "gpt-5.6", followsCompaction: true, hasNewPrefix: true }],
    ["compaction", { ...LATE, followsCompaction: true, hasNewPrefix: true }],
    ["idle", { ...LATE, hasNewPrefix: true }],
    ["prefix", { ...WRITE, hasNewPrefix: true }],
    ["unknown", WRITE],
  ])("%s is the first cause that fits", (cause, miss) => {
    expect(causesOf(WRITE, miss)).toEqual([cause]);
  });

  test.each([
    ["a hit that falls a little short", { cacheRead: 9600, cacheWrite: 900, hasNewPrefix: true }],
    ["a large new message", { cacheRead: 10_000, cacheWrite: 90_000 }],
    ["a shorter prompt that is all read", { cacheRead: 4000, followsCompaction: true }],
    ["another thread", { ...WRITE, thread: "sub" }],
    ["another session", { ...WRITE, session: "fork" }],
    ["a summary with a prompt of its own", { cacheWrite: 800, kind: "compaction" }],
  ])("%s is none", (_, next) => {
    expect(causesOf(WRITE, next)).toEqual([]);
  });

  test("a thread is followed past other threads, empty requests and its own summary", () => {
    const between = [{ ...WRITE, thread: "sub" }, {}, { cacheWrite: 800, kind: "compaction" }];
    expect(causesOf(WRITE, ...between, { cacheRead: 6000, cacheWrite: 2000 })).toEqual(["compaction"]);
  });

  test("a pause is idle only past the lifetime that was asked for, written or promised", () => {
    expect(causesOf({ ...WRITE, lifetimeSeconds: 3600 }, LATE)).toEqual(["unknown"]);
    expect(causesOf({ ...WRITE, cacheWrite1h: 10_000 }, { cacheRead: 10_000 }, LATE)).toEqual(["unknown"]);
    const gpt = (minutes) => ({ ...WRITE, model: "gpt-5.6", time: NOON + minutes * MINUTE });
    expect(causesOf(gpt(0), gpt(29), gpt(60))).toEqual(["unknown", "idle"]);
  });

  test("a break costs what its tokens did beyond reading them", () => {
    const { breaks } = explained([WRITE, { cacheRead: 2000, cacheWrite: 9000, input: 500, output: 100 }]);
    expect(breaks).toMatchObject([{ tokens: 8000, dollars: 0.092 }]);
  });

  test("a break is found although the period cuts its thread", () => {
    const requests = [WRITE, WRITE, { ...WRITE, time: NOON + DAY }];
    expect(explained(requests, { since: "2026-12-02" }).breaks).toMatchObject([{ cause: "idle", gapSeconds: 86_400 }]);
  });

  test("a model that never uses a cache has none to break", () => {
    const result = explained(Array(10).fill({ input: 10_000, model: "mystery" }));
    expect([result.breaks, result.uncachedModels]).toEqual([[], ["mystery"]]);
  });
});

describe("the base prompt", () => {
  const opening = (session, cacheWrite, fields = {}) => ({ session, cacheWrite, isOpening: true, ...fields });

  test("is paid for as the start of each request", () => {
    const subagent = { thread: "sub", kind: "subagent", cacheWrite: 6000 };
    const requests = [
      opening("s", 12_000),
      { cacheRead: 12_000, input: 5000 },
      subagent,
      { session: "x", project: "/else", input: 9 },
    ];
    expect(explained(requests).basePrompt).toMatchObject({
      requests: 3,
      tokens: 30_000,
      dollars: 0.15 + 0.012 + 0.075,
    });
  });

  test("is not swollen by a long first message, and stands beside the prediction in the model's tokens", () => {
    const files = { "CLAUDE.md": "Run the tests.\n" };
    const { basePrompt } = explained([opening("a", 12_000), opening("b", 90_000), opening("c", 12_060)], { files });
    const [{ tokens }] = report(files, { agents: ["claude-code"], model: "claude-sonnet-4-6", user: true }).prompts;
    expect(basePrompt.here).toMatchObject([{ measured: 12_060, sessions: 3, predicted: tokens.modelEstimate }]);
  });

  test("is known for a session that began before the period", () => {
    const requests = [opening("s", 12_000), { cacheRead: 20_000, time: NOON + DAY }];
    expect(explained(requests, { since: "2026-12-02" }).basePrompt).toMatchObject({ requests: 1, tokens: 12_000 });
  });
});

describe("used and unused", () => {
  const namesOf = (lists) => Object.values(lists).map((items) => items.map(({ name }) => name));
  const SKILLS = { ".claude/skills/ship/SKILL.md": skill("ship"), "~/.claude/skills/mail/SKILL.md": skill("mail") };
  const unusedSkills = (requests, options) => namesOf(explained(requests, { files: SKILLS, ...options }).unused)[0];

  test("only a use in this repository and period counts", () => {
    expect(unusedSkills([{}], { uses: [use("skill", "ship", { project: "/repo/pkg" })] })).toEqual(["mail"]);
    expect(unusedSkills([{}], { uses: [use("skill", "ship", { project: "/repo2" })] })).toEqual(["mail", "ship"]);
    const uses = [use("skill", "ship", { time: NOON - DAY })];
    expect(unusedSkills([{}], { uses, since: "2026-12-01" })).toEqual(["mail", "ship"]);
  });

  test("an agent with no request here is not judged", () => {
    expect(unusedSkills([{ project: "/repo2" }], {})).toEqual([]);
    expect(unusedSkills([{ project: "/repo2" }, { agent: "codex" }], {})).toEqual([]);
  });

  test("the user's own skill is marked where another project uses it", () => {
    const uses = ["mail", "ship"].map((name) => use("skill", name, { project: "/else" }));
    const { skills } = explained([{}], { files: SKILLS, uses }).unused;
    expect(skills.map(({ isUsedElsewhere }) => isUsedElsewhere)).toEqual([true, false]);
  });

  test("an item costs its share of each request's base prompt", () => {
    const requests = [
      { cacheWrite: 12_000, isOpening: true },
      { cacheRead: 12_000, input: 50_000 },
    ];
    const [{ tokens, dollars }] = explained(requests, { files: SKILLS }).unused.skills;
    expect(dollars).toBeCloseTo((tokens * 1.2 * (12.5 + 1)) / 1e6, 8);
  });

  test("a skill that is not listed costs nothing, and a built-in one is nobody's", () => {
    const files = { ".claude/skills/ship/SKILL.md": "---\ndescription: Ships.\ndisable-model-invocation: true\n---\n" };
    const { used, unused } = explained([{}], { files, uses: [use("skill", "compact")] });
    expect([used.skills, unused.skills]).toEqual([[], []]);
  });

  test("a skill that is read as a file goes by its folder", () => {
    const files = { ".agents/skills/v2/SKILL.md": skill("ship") };
    const { used, unused } = explained([{ agent: "codex" }], { files, uses: [use("skill", "v2", { agent: "codex" })] });
    expect([used.skills, unused.skills]).toEqual([[{ name: "ship", calls: 1 }], []]);
  });

  test("a tool belongs to the longest server that fits, and a server without a saved list has no size", () => {
    const server = { type: "local", command: ["serve"] };
    const files = { "opencode.json": { mcp: { git: server, git_hub: server, "my.db": server, web: server } } };
    const uses = ["git_hub_open_pr", "my_db_query", "apply_patch"].map((tool) =>
      use("mcp", undefined, { agent: "opencode", tool }),
    );
    const tools = { web: { tools: [{ name: "fetch", description: "Fetches a page." }] } };
    const { used, unused } = explained([{ agent: "opencode" }], { files, uses, tools });
    expect(namesOf(used)).toEqual([[], ["git_hub", "my.db"], ["git_hub/open_pr", "my.db/query"], []]);
    expect(unused.mcpServers).toMatchObject([
      { name: "git", tokens: null, dollars: null },
      { name: "web", tokens: expect.any(Number) },
    ]);
  });
});
