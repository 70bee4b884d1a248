import { appendFileSync, cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { usageSession } from "../../src/commands/usage.ts";
import { Session } from "../../src/engine/session.ts";
import { FileTree } from "../../src/files/file-tree.ts";
import { MemoryStore } from "../../src/files/memory-store.ts";
import { resolve } from "../../src/files/paths.ts";
import { LEAST_SHARED_BYTES } from "../../src/logs/parallel.ts";
import { READERS } from "../../src/logs/readers/index.ts";
import { cli, folderWith, repositoryWith } from "../support/cli.ts";
import { stateOf } from "../support/databases.ts";
import { currentWording } from "../support/wording.ts";

vi.mock("node:os", async (original) => ({ ...(await original()), availableParallelism: () => 2 }));

const cases = READERS.filter(({ agent }) => agent !== "api").flatMap(({ agent }) =>
  readdirSync(`fixtures/logs/${agent}`).map((name) => `${agent}/${name}`),
);
const homeOf = (name) => resolve("fixtures/logs", name, "home");
const json = (name, file) => JSON.parse(readFileSync(`fixtures/logs/${name}/${file}.json`, "utf8"));
const names = (lists) =>
  Object.fromEntries(Object.entries(lists).map(([kind, items]) => [kind, items.map(({ name }) => name)]));
const logsIn = (name, home) => READERS.find(({ agent }) => name.startsWith(agent)).find({ home, env: {} });

/** The logs name the project /case/repo, so its files are put there in memory. */
function explained(name) {
  const home = homeOf(name);
  const files = Object.entries(json(name, "case").files).map(([path, text]) => [
    path.startsWith("home/") ? home + path.slice("home".length) : `/case/${path}`,
    text,
  ]);
  const store = new MemoryStore([["/case/repo/.git", { folder: true }], ...files]);
  const tree = new FileTree(store, { root: "/case/repo", home });
  return usageSession(new Session({ tree, env: {}, paths: [] }), {});
}

async function usage(home, args = [], options = {}) {
  const { code, stdout, stderr } = await cli(repositoryWith(), ["usage", home, "--format", "json", ...args], options);
  expect(code).toBe(0);
  return { ...JSON.parse(stdout), stderr };
}

function copyOf(name) {
  const home = folderWith();
  cpSync(homeOf(name), home, { recursive: true });
  return home;
}

describe.each(cases)("%s", (name) => {
  const truth = json(name, "truth");

  test.skipIf(process.platform === "win32")("gives the true totals, breaks, and used and unused items", async () => {
    const { totals, breaks, used, unused, skipped } = await explained(name);
    expect(totals).toMatchObject(truth.loggedTotals);
    expect(totals.dollars).toBeGreaterThan(0);
    // Only Claude Code's logs prove every change of the prefix.
    const told = (cause) => (cause === "prefix" && !name.startsWith("claude-code") ? "unknown" : cause);
    expect(breaks.map(({ session, cause }) => [session, told(cause)])).toEqual(
      truth.requests.filter((request) => request.break).map((request) => [request.session, told(request.break)]),
    );
    expect(names(used)).toMatchObject(truth.used);
    expect(names(unused)).toEqual(truth.unused);
    expect(skipped).toEqual([]);
  });

  test("is read by the command, which changes nothing and prints none of the conversation", async () => {
    const before = stateOf(homeOf(name));
    const result = await usage(homeOf(name));
    expect(result.totals).toMatchObject(truth.loggedTotals);
    expect(JSON.stringify(result)).not.toMatch(/\[[ps]\d\]|\[cut:|checklist|Ship on Friday/);
    expect(stateOf(homeOf(name))).toEqual(before);
  });
});

test.skipIf(process.platform === "win32")("a headless session is predicted as one", async () => {
  const [script, person] = await Promise.all(["tools", "interactive"].map((name) => explained(`claude-code/${name}`)));
  const [[headless], [interactive]] = [script.basePrompt.here, person.basePrompt.here];
  expect(headless.predicted / interactive.predicted).toBeCloseTo(headless.measured / interactive.measured, 1);
});

test.each(["claude-code/tools", "codex/tools", "gemini-cli/tools", "openclaw/legacy"])(
  "a torn line or an unknown row costs only itself in %s",
  async (name) => {
    const home = copyOf(name);
    const rows = [
      '{"type":"novelty"}',
      '{"type":"novelty","usage":{"input":5}}',
      '{"type":"assistant","text":"hunter2',
    ];
    appendFileSync(logsIn(name, home)[0], rows.join("\n"));
    const { totals, skipped } = await usage(home);
    expect(totals).toMatchObject(json(name, "truth").loggedTotals);
    expect(skipped.map(({ reason, rows }) => [reason, rows])).toEqual([
      ["it has token counts, but is of a kind that we do not know", 1],
      ["it is cut short or is not JSON", 1],
    ]);
  },
);

test.each(["claude-code/breaks", "codex/legacy"])(
  "two threads read a large %s as one does, with progress",
  async (name) => {
    const home = copyOf(name);
    const small = await usage(home);
    const paths = logsIn(name, home);
    const filler = `${JSON.stringify({ type: "novelty", text: "x".repeat(1e5) })}\n`;
    for (const path of paths) appendFileSync(path, filler.repeat(Math.ceil(LEAST_SHARED_BYTES / 1e5 / paths.length)));
    const large = await usage(home, [], { isTTY: true });
    expect([large.breakdowns, large.breaks, large.skipped]).toEqual([small.breakdowns, small.breaks, []]);
    expect(large.stderr).toContain("Reading 32 MB of logs: 100%");
  },
);

test("the bundle that lint loads holds no reader of logs, and the build holds what usage loads", () => {
  expect(readFileSync("dist/lib/logs.cjs", "utf8")).toContain("token_usage_record");
  expect(readFileSync("dist/lib/command.cjs", "utf8")).not.toContain("token_usage_record");
  for (const file of ["lib/node-sqlite3-wasm.wasm", "log-worker.js"])
    expect(statSync(`dist/${file}`).size).toBeGreaterThan(0);
});

test("the text claims nothing that raw responses cannot show", async () => {
  const response = { model: "gpt-4o", usage: { prompt_tokens: 4000, completion_tokens: 100 } };
  const rows = [
    { ...response, id: "a", created: 1_798_000_000 },
    { ...response, id: "b" },
  ];
  const folder = repositoryWith({ "api.jsonl": `${rows.map((row) => JSON.stringify(row)).join("\r\n")}\r\n{\n{` });
  const { stdout } = await cli(folder, ["usage", "api.jsonl"]);
  expect(stdout).toMatch(/^\$0\.02 for 2 requests on 2026-12-2\d \(1 with no date\)\n/);
  for (const words of ["Cache breaks", "judged unused"]) expect(stdout).not.toContain(currentWording(words));
  expect(stdout.replace(/\s+/g, " ")).toMatch(/Skipped 2 rows of .*api\.jsonl, each because it is cut short/);
});
