import { expect, test } from "vitest";
import { workloadsOf } from "../../src/logs/workload.ts";
import { DAY, NOON, request } from "../support/logged.ts";
import { ROOT } from "../support/memory.ts";

/** Two sessions of ten requests on each of these days. */
const workedOn = (days, fields = {}) =>
  days.flatMap((day) =>
    Array.from({ length: 20 }, (_, index) =>
      request({ time: NOON + day * DAY, session: `${day} ${index % 2}`, ...fields }),
    ),
  );

test("two working weeks give a working month", () => {
  expect(workloadsOf(workedOn([0, 1, 2, 3, 4, 7, 8, 9, 10, 11]), ROOT)).toEqual([
    {
      agent: "claude-code",
      scope: "repository",
      workload: { sessionsPerDay: 2, requestsPerSession: 10, daysPerMonth: 21.43 },
      ...{ since: "2026-12-01", until: "2026-12-12", days: 14, activeDays: 10, sessions: 20, requests: 200 },
    },
  ]);
});

test("a single day is one day of a week, not every day", () => {
  expect(workloadsOf(workedOn([0]), ROOT)[0].workload.daysPerMonth).toBe(4.29);
});

test("only the last four weeks of use count", () => {
  expect(workloadsOf(workedOn([-200, 0, 27]), ROOT)).toMatchObject([{ since: "2026-12-01", days: 28, activeDays: 2 }]);
});

test("subagents add requests, and heartbeats and jobs add nothing", () => {
  const others = ["subagent", "heartbeat", "job"].flatMap((kind) => workedOn([0], { kind, session: kind }));
  expect(workloadsOf([...workedOn([0]), ...others], ROOT)).toMatchObject([{ sessions: 2, requests: 40 }]);
  expect(workloadsOf(workedOn([0], { kind: "heartbeat" }), ROOT)).toEqual([]);
});

test("other projects stand in only for an agent or profile with no request here", () => {
  const elsewhere = [{}, { agent: "openclaw", profile: "a" }].flatMap((who) =>
    workedOn([1, 2], { ...who, project: "/else" }),
  );
  const here = [{}, { agent: "openclaw", profile: "b" }].flatMap((who) => workedOn([0], who));
  expect(workloadsOf([...elsewhere, ...here], ROOT)).toMatchObject([
    { agent: "claude-code", scope: "repository", requests: 20 },
    { profile: "a", scope: "all", requests: 40 },
    { profile: "b", scope: "repository", requests: 20 },
  ]);
});
