import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { folderWith, git } from "../support/cli.ts";
import { lines } from "../support/text.ts";
import { CUTS, checkOut, commit, FITS, github, pullRequest, runJob } from "./job.ts";

const bytesOf = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => [parentPath, name, readFileSync(`${parentPath}/${name}`, "base64")]);

describe("the base", () => {
  // Main grows too, which is not the pull request's doing.
  const small = () => pullRequest({ "AGENTS.md": lines(401) }, { meanwhile: { "api/AGENTS.md": lines(170, "api") } });

  test.each([
    ["a merge commit at depth 1", "merge", ["--depth=1"]],
    ["a merge commit at depth 2", "merge", ["--depth=2"]],
    ["a partial clone", "merge", ["--filter=blob:none"]],
    ["the head at depth 1", "topic", ["--depth=1"]],
    ["the head with all history", "topic", []],
  ])("is found from %s, and no byte of the checkout changes", async (_, branch, flags) => {
    const pull = small();
    git(pull.remote, "config", "uploadpack.allowFilter", "true");
    const job = checkOut(pull, branch, flags);
    const before = bytesOf(job.workspace);
    const { code, growth, log } = await runJob(job, await github());
    expect(log).not.toContain("::warning");
    expect(code).toBe(0);
    expect(growth).toBeGreaterThan(0);
    expect(growth).toBeLessThan(40);
    expect(bytesOf(job.workspace)).toEqual(before);
  });

  test("is found far behind the head", async () => {
    const pull = pullRequest(CUTS);
    git(pull.remote, "checkout", "-q", "topic");
    for (let n = 0; n < 55; n++) pull.event.pull_request.head.sha = commit(pull.remote);
    expect((await runJob(checkOut(pull, "topic"), await github())).growth).toBeGreaterThan(1000);
  });

  test.each(["main", "origin/main", "HEAD~1"])("can be named as %s", async (base) => {
    const job = { ...checkOut(pullRequest(CUTS), "topic"), event: {} };
    expect((await runJob(job, await github(), { base })).growth).toBeGreaterThan(1000);
  });

  test("is fetched with the token from the job's GitHub, and without it from any other remote", async () => {
    const [job, api, other] = [checkOut(small()), await github(), await github()];
    for (const { url } of [api, other]) {
      git(job.workspace, "remote", "set-url", "origin", `${url}/o/r`);
      await runJob(job, api, { comment: "false" });
    }
    expect(api.requests[0].authorization).toBe(`Basic ${btoa("x-access-token:test-token")}`);
    expect(other.requests[0].authorization).toBeUndefined();
  });

  test("when it cannot be had, that is said and the whole tree is linted", async () => {
    const job = checkOut(pullRequest({ "main.c": "" }, { start: { ...FITS, ...CUTS } }));
    expect(await runJob(job, await github())).toMatchObject({ code: 0, errors: 0 });
    git(job.workspace, "remote", "set-url", "origin", folderWith());
    const { code, errors, log, summary } = await runJob(job, await github());
    expect({ code, errors }).toEqual({ code: 1, errors: 1 });
    expect(log).toMatch(/^::warning::The base of this change was not found.*git fetch said.*contents: read/m);
    expect(summary).toContain("for the whole tree");
  });
});

test.each([{}, { base: "0".repeat(40) }])(
  "a push lints the whole tree and asks the API nothing: %j",
  async (inputs) => {
    const job = { ...checkOut(pullRequest({ "main.c": "" }, { start: { ...FITS, ...CUTS } })), event: {} };
    const api = await github();
    const result = await runJob(job, api, inputs);
    expect(result).toMatchObject({ code: 1, errors: 1, growth: 0 });
    expect(result.tokens).toBeGreaterThan(10_000);
    expect(result.log).toMatch(/^::error file=api\/AGENTS\.md,line=\d+/m);
    expect(result.summary).toContain("truncated-file");
    expect(api.requests).toEqual([]);
  },
);

test("max-warnings, config and path are applied", async () => {
  const config = '{ "rules": { "truncated-file": "warning", "newly-lost-text": "warning" } }';
  const job = checkOut(pullRequest({ ...CUTS, "ci.json": config, "web/index.html": "" }));
  const api = await github();
  expect(await runJob(job, api, { config: "ci.json" })).toMatchObject({ code: 0, errors: 0 });
  const capped = await runJob(job, api, { config: "ci.json", max_warnings: "0" });
  expect(capped.code).toBe(1);
  expect(capped.log).toContain("max-warnings allows 0");
  expect(await runJob(job, api, { path: "web" })).toMatchObject({ code: 0, errors: 0 });
});

test("strict fails a pull request for a warning that loses text, and for no other", async () => {
  const api = await github();
  const loses = checkOut(pullRequest({ "CLAUDE.md": "@docs/missing.md\n" }, { start: { "CLAUDE.md": "Be brief.\n" } }));
  expect(await runJob(loses, api, { strict: "false" })).toMatchObject({ code: 0, errors: 0 });
  expect(await runJob(loses, api, { strict: "true" })).toMatchObject({
    code: 1,
    errors: 1,
    log: expect.stringMatching(/^::error file=CLAUDE\.md,line=1,.*broken-import/m),
  });
  const costs = checkOut(pullRequest({ ".codex/config.toml": 'model_reasoning_effort = "xhigh"\n' }));
  expect(await runJob(costs, api, { strict: "true" })).toMatchObject({
    code: 0,
    log: expect.stringMatching(/^::warning .*thinking-high/m),
  });
});

test.each([
  [{ max_warnings: "few" }, 'The input max-warnings is "few"'],
  [{ strict: "yes" }, 'The input strict is "yes". Give true or false'],
  [{ comment: "yes" }, "Give true or false"],
  [{ agents: "codex, codx" }, 'Unknown agent "codx"'],
  [{ path: "nowhere" }, "nowhere does not exist"],
  [{ config: "none.json" }, "none.json does not exist"],
  [{ base: "nothing" }, 'The input base is "nothing"'],
  [{ base: "--all" }, "Give a branch, a tag or a commit"],
])("%j is a clear failure", async (inputs, message) => {
  const { code, log } = await runJob(checkOut(pullRequest(CUTS)), await github(), inputs);
  expect(code).toBe(2);
  expect(log).toMatch(/^::error::.*\s*$/);
  expect(log).toContain(message);
});

test.skipIf(process.platform === "win32")("an old Node is named before anything is built", () => {
  const bin = folderWith({ node: "#!/bin/sh\necho v18.20.4\n" });
  chmodSync(`${bin}/node`, 0o755);
  const env = { PATH: `${bin}:${process.env.PATH}` };
  const { status, stdout } = spawnSync("bash", ["src/action/build.sh"], { env, encoding: "utf8" });
  expect(status).toBe(2);
  expect(stdout).toContain("needs Node 20 or later, and this job has v18.20.4");
});
