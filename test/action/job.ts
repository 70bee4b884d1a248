import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { onTestFinished } from "vitest";
import { commitFiles, folderWith, git, repositoryWith } from "../support/cli.ts";
import { lines } from "../support/text.ts";
import { startGithub } from "./github.ts";

export const FITS = { "AGENTS.md": lines(400), "api/AGENTS.md": lines(150, "api") };
export const CUTS = { "AGENTS.md": lines(520) };

export function commit(root, files = {}) {
  return git(commitFiles(root, files), "rev-parse", "HEAD");
}

/** A remote with a pull request and its test merge. `meanwhile` lands on main after the event's base. */
export function pullRequest(change, { start = FITS, meanwhile = { "other.txt": "x" } } = {}) {
  const remote = repositoryWith();
  const base = commit(remote, start);
  git(remote, "checkout", "-q", "-b", "topic");
  const head = commit(remote, change);
  git(remote, "checkout", "-q", "main");
  commit(remote, meanwhile);
  git(remote, "checkout", "-q", "-b", "merge");
  git(remote, "merge", "-q", "--no-ff", "-m", "merge", "topic");
  return { remote, event: { pull_request: { number: 7, base: { ref: "main", sha: base }, head: { sha: head } } } };
}

export function checkOut({ remote, event }, branch = "merge", flags = ["--depth=1"]) {
  const workspace = folderWith();
  git(workspace, "clone", "-q", "--no-local", ...flags, "--branch", branch, remote, ".");
  return { workspace, event };
}

export async function github(options) {
  const server = await startGithub(options);
  onTestFinished(server.close);
  return server;
}

/** Runs the built Action as a runner would. It inherits no GITHUB_ variable, so it knows no API but the stand-in. */
export async function runJob(
  { workspace, event, name = event.pull_request ? "pull_request" : "push" },
  api,
  inputs = {},
  extra = {},
) {
  const temp = folderWith({ event: JSON.stringify(event), output: "", summary: "" });
  const given = Object.entries({ path: ".", github_token: "test-token", ...inputs });
  const env = {
    PATH: process.env.PATH,
    HOME: temp,
    RUNNER_TEMP: temp,
    GITHUB_EVENT_NAME: name,
    GITHUB_EVENT_PATH: `${temp}/event`,
    GITHUB_OUTPUT: `${temp}/output`,
    GITHUB_STEP_SUMMARY: `${temp}/summary`,
    GITHUB_REPOSITORY: "o/r",
    GITHUB_SERVER_URL: api.url,
    GITHUB_API_URL: api.url,
    GITHUB_GRAPHQL_URL: `${api.url}/graphql`,
    ...Object.fromEntries(given.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
    ...extra,
  };
  const { code, log } = await new Promise((done) =>
    execFile(
      process.execPath,
      [resolve("dist/action.js")],
      { cwd: workspace, env, maxBuffer: 2 ** 26 },
      (error, stdout, stderr) => done({ code: error?.code ?? 0, log: stdout + stderr }),
    ),
  );
  const outputs = [...readFileSync(env.GITHUB_OUTPUT, "utf8").matchAll(/^(\w+)<<.+\r?\n(.*)/gm)];
  return {
    code,
    log,
    summary: readFileSync(env.GITHUB_STEP_SUMMARY, "utf8"),
    ...Object.fromEntries(outputs.map(([, name, value]) => [name, Number(value)])),
  };
}
