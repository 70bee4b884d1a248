import { readdirSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { sum, unique } from "../../src/base/collections.ts";
import { assignReaders } from "../../src/logs/assign-readers.ts";
import { READERS } from "../../src/logs/readers/index.ts";

const COUNTS = ["input", "cacheRead", "cacheWrite", "cacheWrite1h", "output", "reasoning"];
const pick = (row, keys) => Object.fromEntries(keys.map((key) => [key, row[key]]));

/** Which logged requests, counted from 0, carry each flag. */
const FLAGS = {
  "claude-code/breaks": { followsCompaction: [5], hasNewPrefix: [3, 5, 6] },
  "codex/breaks": { followsCompaction: [4, 7] },
  "gemini-cli/breaks": { followsCompaction: [3] },
};

const cases = ["claude-code", "codex", "gemini-cli"].flatMap((agent) =>
  readdirSync(`fixtures/logs/${agent}`).map((name) => [`${agent}/${name}`, agent]),
);

describe.each(cases)("%s", async (name, agent) => {
  const home = resolve("fixtures/logs", name, "home");
  const truth = JSON.parse(readFileSync(`${home}/../truth.json`, "utf8"));
  const logged = truth.requests.filter((request) => request.logged);
  const reader = READERS.find((each) => each.agent === agent);
  const paths = reader.find({ home, env: {} });
  let bytes = 0;
  const log = await reader.read(paths, (count) => (bytes += count));
  const requests = logged.map(({ output, input }) =>
    log.requests.find((each) => each.output === output && each.input === input),
  );

  test("gives each logged request once", () => {
    const keys = ["session", "kind", "model", ...COUNTS];
    expect(requests.map((request) => pick(request, keys))).toEqual(logged.map((request) => pick(request, keys)));
    const totals = Object.fromEntries(COUNTS.map((key) => [key, sum(log.requests, (request) => request[key])]));
    expect({ requests: log.requests.length, ...totals }).toEqual(truth.loggedTotals);
    expect(log.skipped).toEqual([]);
    expect(bytes).toBe(sum(paths, (path) => statSync(path).size));
  });

  test("knows each request's time, project and thread", () => {
    for (const [index, request] of requests.entries()) {
      expect(Math.abs(request.time - Date.parse(logged[index].time))).toBeLessThan(3000);
      expect(request.project).toBe("/case/repo");
      const inThread = ({ session, subagent }) =>
        session === logged[index].session && subagent === logged[index].subagent;
      expect(log.requests.filter(({ thread }) => thread === request.thread)).toEqual(
        requests.filter((_, at) => inThread(logged[at])),
      );
    }
  });

  test("flags the opening, compactions and new prefixes", () => {
    const flagged = (flag) => requests.flatMap((request, index) => (request[flag] ? index : []));
    const expected = { isOpening: [0], followsCompaction: [], hasNewPrefix: [], ...FLAGS[name] };
    expect(Object.fromEntries(Object.keys(expected).map((flag) => [flag, flagged(flag)]))).toEqual(expected);
  });

  test("gives each use once", () => {
    const names = (kind) =>
      log.uses.flatMap((use) => (use.kind === kind ? [use.name, use.tool].filter(Boolean).join("/") : [])).sort();
    expect({ skills: names("skill"), mcpTools: names("mcp"), subagents: names("subagent") }).toEqual(truth.used);
    expect(unique(log.uses.map(({ project }) => project))).toEqual(log.uses.length > 0 ? ["/case/repo"] : []);
  });

  test("does not depend on the order of the files", async () => {
    const reversed = await reader.read(paths.toReversed(), () => {});
    expect(new Set(reversed.requests)).toEqual(new Set(log.requests));
  });

  test("is recognized in a folder that the user names", () => {
    expect(assignReaders([home])).toEqual({ paths: new Map([[reader, paths]]), skipped: [] });
  });
});
