import { readdirSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { sum } from "../../src/base/collections.ts";
import { assignReaders } from "../../src/logs/assign-readers.ts";
import { openclaw } from "../../src/logs/readers/openclaw.ts";
import { opencode } from "../../src/logs/readers/opencode.ts";
import { stateOf } from "../support/databases.ts";

const COUNTS = ["input", "cacheRead", "cacheWrite", "cacheWrite1h", "output"];
const promptOf = ({ input, cacheRead, cacheWrite }) => input + cacheRead + cacheWrite;
const rowOf = (request) => [
  request.session,
  request.kind,
  request.model.split("/").at(-1),
  COUNTS.map((key) => request[key]),
];
const where = (items, holds) => items.flatMap((item, index) => (holds(item, index) ? index : []));

const cases = [openclaw, opencode].flatMap((reader) =>
  readdirSync(`fixtures/logs/${reader.agent}`).map((name) => [`${reader.agent}/${name}`, reader]),
);

describe.each(cases)("%s", async (name, reader) => {
  const home = resolve("fixtures/logs", name, "home");
  const truth = JSON.parse(readFileSync(`${home}/../truth.json`, "utf8"));
  const logged = truth.requests.filter((request) => request.logged);
  const before = stateOf(home);
  const paths = reader.find({ home, env: {} });
  let bytes = 0;
  const log = await reader.read(paths, (count) => (bytes += count));
  const requests = log.requests.toSorted((a, b) => a.time - b.time);

  test("gives each logged request once, and changes nothing", () => {
    expect(requests.map(rowOf)).toEqual(logged.map(rowOf));
    const totals = [...COUNTS, "reasoning"].map((key) => [key, sum(requests, (request) => request[key])]);
    expect({ requests: requests.length, ...Object.fromEntries(totals) }).toEqual(truth.loggedTotals);
    for (const request of [...requests, ...log.uses]) {
      expect(request.project).toBe("/case/repo");
      expect(request.profile).toBe(reader === openclaw ? "main" : undefined);
    }
    expect(log.skipped).toEqual([]);
    expect(bytes).toBe(sum(paths, (path) => statSync(path).size));
    expect(stateOf(home)).toEqual(before);
  });

  test("has threads in which the breaks are the true ones", () => {
    const breaks = where(requests, (request) => {
      const previous = log.requests
        .slice(0, log.requests.indexOf(request))
        .findLast((each) => each.thread === request.thread);
      return previous && Math.min(promptOf(request), promptOf(previous)) - request.cacheRead > 500;
    });
    expect(breaks).toEqual(where(logged, (request) => request.break));
  });

  test("flags the opening, compactions and proved prefixes", () => {
    const flagged = (flag) => where(requests, (request) => request[flag]);
    expect(flagged("isOpening")).toEqual([0]);
    expect(flagged("followsCompaction")).toEqual(where(logged, (request) => request.break === "compaction"));
    expect(flagged("hasNewPrefix")).toEqual(name === "openclaw/tools" ? [8] : []);
  });

  test("gives each use once", () => {
    const names = (kind) =>
      log.uses.flatMap((use) => (use.kind === kind ? [use.name, use.tool].filter(Boolean).join("/") : [])).sort();
    const mcpTools = truth.used.mcpTools.map((tool) => (reader === opencode ? tool.replace("/", "_") : tool));
    expect([names("skill"), names("mcp"), names("subagent")]).toEqual([
      truth.used.skills,
      mcpTools,
      truth.used.subagents,
    ]);
  });

  test("is recognized in a folder that the user names", () => {
    expect(assignReaders([home])).toEqual({ paths: new Map([[reader, paths]]), skipped: [] });
  });
});
