// Times the steps of action.yml from a release of the last commit, turn by turn with a plain `lint`.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parse } from "yaml";
import { table } from "../../src/reporters/terminal.ts";
import { median } from "./measure.ts";
import { generateRepository, MONOREPO, SMALL } from "./repositories.ts";

const MOST_RATIO = 3;
const RUNS = 9;
const WHO = { NAME: "Benchmark", EMAIL: "benchmark@example.com" };

interface ActionFile {
  inputs: Record<string, { default?: string }>;
  runs: { steps: { id: string; run: string; env?: Record<string, string> }[] };
}

for (const [key, value] of Object.entries(WHO))
  for (const role of ["AUTHOR", "COMMITTER"]) process.env[`GIT_${role}_${key}`] = value;

const work = realpathSync(mkdtempSync(join(tmpdir(), "agent-budget-bench-")));
const [action, bin] = [join(work, "action"), join(work, "bin")];
const run = (cwd: string, command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();

/** In a clone, so that the checkout gets no tag. */
function release(): void {
  run(".", "git", "clone", "--no-tags", ".", action);
  run(action, "git", "switch", "--force-create", "main");
  run(action, "npm", "run", "release");
  run(action, "git", "switch", "--detach", run(action, "git", "describe", "--abbrev=0"));
}

/** With only these on the PATH there is no npm, so nothing can ask a registry. */
function linkPrograms(): void {
  mkdirSync(bin);
  for (const name of ["bash", "git", "node"])
    symlinkSync(run(".", "bash", "-c", `command -v ${name}`), join(bin, name));
}

/** Commits the origin's edit as a pull request, and checks out its test merge with no history, as GitHub does. */
function checkOutPullRequest(origin: string, workspace: string): object {
  const git = (...args: string[]): string => run(origin, "git", ...args);
  git("commit", "-am", "Add a rule");
  const [base, head] = [git("rev-parse", "HEAD^"), git("rev-parse", "HEAD")];
  git("reset", "--soft", git("commit-tree", "HEAD^{tree}", "-p", base, "-p", head, "-m", "Merge"));
  run(work, "git", "clone", "--depth=1", `file://${origin}`, workspace);
  return { pull_request: { number: 1, base: { ref: "main", sha: base }, head: { ref: "topic", sha: head } } };
}

async function time(command: string, args: string[], cwd: string, env: NodeJS.ProcessEnv): Promise<number> {
  const start = performance.now();
  const child = spawn(command, args, { cwd, env: { PATH: bin, HOME: work, ...env }, stdio: "ignore" });
  const [code] = await once(child, "exit");
  if (code !== 0 && code !== 1) throw new Error(`${command} ${args.join(" ")} ended with ${code}`);
  return performance.now() - start;
}

/** Runs the steps as the runner does, with the default inputs. */
async function timeSteps(workspace: string, event: object, api: string): Promise<number> {
  const { inputs, runs }: ActionFile = parse(readFileSync(join(action, "action.yml"), "utf8"));
  const values = new Map(Object.entries(inputs).map(([name, input]) => [`inputs.${name}`, input.default ?? ""]));
  values.set("inputs.github-token", "token");
  const temp = mkdtempSync(join(work, "job-"));
  const [output, summary, payload] = [join(temp, "output"), join(temp, "summary"), join(temp, "event.json")];
  writeFileSync(payload, JSON.stringify(event));
  const job = {
    GITHUB_ACTION_PATH: action,
    GITHUB_API_URL: api,
    GITHUB_EVENT_NAME: "pull_request",
    GITHUB_EVENT_PATH: payload,
    GITHUB_OUTPUT: output,
    GITHUB_REPOSITORY: "owner/repository",
    GITHUB_STEP_SUMMARY: summary,
    GITHUB_WORKSPACE: workspace,
    RUNNER_TEMP: temp,
  };
  const fill = (text: string): string => text.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => values.get(name) ?? "");
  let total = 0;
  for (const { id, run: script, env = {} } of runs.steps) {
    for (const path of [output, summary]) writeFileSync(path, "");
    const own = Object.fromEntries(Object.entries(env).map(([name, text]) => [name, fill(text)]));
    total += await time("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", script], workspace, {
      ...job,
      ...own,
    });
    for (const [, name, value = ""] of readFileSync(output, "utf8").matchAll(/^(\w+)(?:=|<<.*\n)(.*)/gm))
      values.set(`steps.${id}.outputs.${name}`, value);
  }
  if (!(Number(values.get("steps.lint.outputs.growth")) > 0)) throw new Error("The Action found no growth.");
  return total;
}

const api = createServer((request, response) => {
  response.setHeader("content-type", "application/json");
  request.resume().on("end", () => response.end(request.method === "GET" ? "[]" : "{}"));
});

async function rowFor(name: string, make: (folder: string) => void): Promise<string[]> {
  const [origin, workspace] = [mkdtempSync(join(work, "origin-")), mkdtempSync(join(work, "workspace-"))];
  make(origin);
  const event = checkOutPullRequest(origin, workspace);
  const url = `http://127.0.0.1:${(api.address() as AddressInfo).port}`;
  const [lints, steps]: [number[], number[]] = [[], []];
  for (let turn = 0; turn < RUNS; turn++) {
    lints.push(await time("node", [resolve("dist/cli.js"), "lint"], workspace, {}));
    steps.push(await timeSteps(workspace, event, url));
  }
  const ratio = median(steps) / median(lints);
  if (ratio > MOST_RATIO) process.exitCode = 1;
  const times = [steps, lints].map((each) => `${median(each).toFixed(0)} ms`);
  return [name, ...times, ratio.toFixed(1), String(MOST_RATIO), ratio > MOST_RATIO ? "OVER" : "ok"];
}

try {
  release();
  linkPrograms();
  await once(api.listen(0, "127.0.0.1"), "listening");
  const rows = [
    ["Repository", "Action", "lint", "Ratio", "At most", ""],
    await rowFor("small", (folder) => generateRepository(folder, SMALL)),
    await rowFor("monorepo", (folder) => generateRepository(folder, MONOREPO)),
  ];
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}; medians of ${RUNS}\n`);
  console.log(table(rows, { columns: 120, indent: "", right: [1, 2, 3, 4] }).join("\n"));
} finally {
  api.close();
  rmSync(work, { recursive: true, force: true });
}
