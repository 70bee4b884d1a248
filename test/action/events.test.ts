import { mkdirSync, renameSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { folderWith, git, writeFiles } from "../support/cli.ts";
import { lines } from "../support/text.ts";
import { CUTS, checkOut, commit, FITS, github, pullRequest, runJob } from "./job.ts";

const OLD_ERROR = { start: { ...FITS, ...CUTS } };
const README = { "README.md": "Hello.\n" };
const repository = { full_name: "o/r", default_branch: "main" };

/** As GitHub keeps a fork's pull request: on no branch, and only under refs/pull. */
function fromFork(change, options) {
  const { remote, event } = pullRequest(change, options);
  git(remote, "checkout", "-q", "main");
  git(remote, "update-ref", "refs/pull/7/head", "topic");
  git(remote, "update-ref", "refs/pull/7/merge", "merge");
  git(remote, "branch", "-qD", "topic", "merge");
  const head = { ...event.pull_request.head, ref: "topic", repo: { full_name: "fork/r", fork: true } };
  const pull_request = { ...event.pull_request, head, merge_commit_sha: null };
  return { remote, event: { action: "synchronize", number: 7, pull_request, repository } };
}

describe("pull_request_target", () => {
  const jobOf = (pull, flags) => ({ ...checkOut(pull, "main", flags), name: "pull_request_target" });

  test.each([
    ["the default inputs", {}, undefined],
    ["base: main", { base: "main" }, undefined],
    ["a checkout with all history", {}, []],
  ])("finds a fork's cut and comments on it, with %s", async (_, inputs, flags) => {
    const pull = fromFork(CUTS);
    const [job, api] = [jobOf(pull, flags), await github()];
    const { code, errors, growth, log } = await runJob(job, api, inputs);
    expect({ code, errors }).toEqual({ code: 1, errors: 1 });
    expect(growth).toBeGreaterThan(1000);
    expect(log).not.toContain("was not found");
    const merge = git(pull.remote, "rev-parse", "refs/pull/7/merge");
    expect(api.comments[0].body).toContain(`/blob/${merge}/api/AGENTS.md`);
    expect(git(job.workspace, "status", "--short")).toBe("");
  });

  test("does not blame a pull request for an old error", async () => {
    expect(await runJob(jobOf(fromFork(README, OLD_ERROR)), await github())).toMatchObject({ code: 0, growth: 0 });
  });

  test.each([
    ["missing", ["-d", "refs/pull/7/merge"]],
    ["out of date", ["refs/pull/7/merge", "main"]],
  ])("judges the head when the test merge is %s", async (_, update) => {
    const pull = fromFork(CUTS);
    git(pull.remote, "update-ref", ...update);
    const { code, summary } = await runJob(jobOf(pull), await github());
    expect(code).toBe(1);
    expect(summary).toContain(`/blob/${pull.event.pull_request.head.sha}/api/AGENTS.md`);
    expect(summary).not.toContain("whole tree");
  });

  test("does not read the checkout's git folder through a fork's import", async () => {
    const job = jobOf(fromFork({ "CLAUDE.md": "@.git/notes.md\n" }, { start: { "CLAUDE.md": "Be brief.\n" } }));
    writeFiles(job.workspace, { ".git/notes.md": `# Private\n${lines(50)}` });
    const { growth, summary } = await runJob(job, await github());
    expect(growth).toBeLessThan(20);
    expect(summary).not.toContain("Private");
  });

  test.each([
    ["the remote is gone", (folder) => git(folder, "remote", "set-url", "origin", folderWith()), "git fetch said"],
    ["the files came without git", (folder) => rmSync(`${folder}/.git`, { recursive: true }), "Install git"],
  ])("gives no verdict when %s", async (_, spoil, cause) => {
    const [job, api] = [jobOf(fromFork(CUTS)), await github()];
    spoil(job.workspace);
    const { code, log, summary } = await runJob(job, api);
    expect({ code, summary, requests: api.requests }).toEqual({ code: 2, summary: "", requests: [] });
    expect(log).toMatch(new RegExp(`^::error::Nothing was checked.*${cause}`));
  });
});

test("pull_request with the base branch checked out still judges the pull request", async () => {
  expect(await runJob(checkOut(fromFork(CUTS), "main"), await github())).toMatchObject({ code: 1, errors: 1 });
});

describe("merge_group", () => {
  /** The queue's branch holds an earlier pull request too, and ours is squashed on top of it. */
  function queued(change, options, earlier = {}) {
    const { remote } = pullRequest(README, options);
    const branch = `gh-readonly-queue/main/pr-7-${git(remote, "rev-parse", "main")}`;
    git(remote, "checkout", "-q", "-b", branch, "main");
    const [base_sha, head_sha] = [commit(remote, earlier), commit(remote, change)];
    const merge_group = { base_sha, base_ref: "refs/heads/main", head_sha, head_ref: `refs/heads/${branch}` };
    const event = { action: "checks_requested", merge_group, repository };
    return { ...checkOut({ remote, event }, branch), name: "merge_group" };
  }

  test("passes a change that leaves an old error as it is, and writes no comment", async () => {
    const api = await github();
    const { code, growth, summary } = await runJob(queued(README, OLD_ERROR), api);
    expect({ code, growth, requests: api.requests }).toEqual({ code: 0, growth: 0, requests: [] });
    expect(summary).toContain("compared with `main`");
  });

  test("fails a change that fits alone, and not behind the one before it", async () => {
    const job = queued({ "api/AGENTS.md": lines(150, "api") }, { start: { "AGENTS.md": lines(400) } }, CUTS);
    expect(await runJob(job, await github())).toMatchObject({ code: 1, errors: 1 });
  });
});

describe("push, with the commit before it as the base", () => {
  const pushed = (pull, before, forced) => {
    const event = { ref: "refs/heads/topic", before, after: pull.event.pull_request.head.sha, forced, repository };
    return checkOut({ ...pull, event }, "topic");
  };

  test("judges only what was pushed", async () => {
    const pull = pullRequest(README, OLD_ERROR);
    const base = pull.event.pull_request.base.sha;
    expect(await runJob(pushed(pull, base, false), await github(), { base })).toMatchObject({ code: 0, errors: 0 });
  });

  test("lints the whole tree when a force push has removed that commit", async () => {
    const base = "1".repeat(40);
    const { code, log } = await runJob(pushed(pullRequest(README), base, true), await github(), { base });
    expect(code).toBe(0);
    expect(log).toMatch(/^::warning::.*for the whole tree.*force push/m);
  });
});

test.each([
  ["schedule", { schedule: "0 6 * * 1", repository }],
  ["workflow_dispatch", { ref: "refs/heads/main", inputs: null, repository }],
])("%s lints the whole tree", async (name, event) => {
  const api = await github();
  const job = { ...checkOut(pullRequest(README, OLD_ERROR), "main"), event, name };
  expect(await runJob(job, api)).toMatchObject({ code: 1, errors: 1, growth: 0 });
  expect(api.requests).toEqual([]);
});

test.each(["issue_comment", "workflow_run"])("%s is refused by name", async (name) => {
  const { code, log } = await runJob({ workspace: folderWith(FITS), event: { repository }, name }, await github());
  expect(code).toBe(2);
  expect(log).toContain(`does not support the event "${name}". It runs on pull_request, pull_request_target,`);
});

describe("the workspace", () => {
  test("with the checkout in a subfolder, the path to give is named, and it works", async () => {
    const [inner, workspace, api] = [checkOut(pullRequest(CUTS)), folderWith(), await github()];
    mkdirSync(`${workspace}/src`);
    renameSync(inner.workspace, `${workspace}/src/app`);
    const job = { ...inner, workspace };
    expect(await runJob(job, api)).toMatchObject({ code: 2, log: expect.stringContaining('"path: src/app"') });
    expect((await runJob(job, api, { path: "src/app" })).log).toMatch(/^::error file=api\/AGENTS\.md,/m);
  });

  test("with nothing in it does not pass", async () => {
    const { code, log } = await runJob({ workspace: folderWith(), event: {} }, await github());
    expect({ code, log }).toEqual({ code: 2, log: expect.stringContaining("uses actions/checkout") });
  });

  test("without git, a pull request's whole tree is linted and the advice is to install git", async () => {
    const job = { workspace: folderWith(FITS), event: pullRequest(README).event };
    const { code, log } = await runJob(job, await github());
    expect({ code, log }).toEqual({ code: 0, log: expect.stringMatching(/^::warning::.*Install git/m) });
  });
});
