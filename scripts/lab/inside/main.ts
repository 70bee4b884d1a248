// Runs the agent for one turn and leaves its requests in /out.
// This folder is all that the sandbox sees of the project, so it imports only types from outside itself.
import { spawn } from "node:child_process";
import { openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Setup } from "../case.ts";
import { driverOf } from "./drivers/index.ts";
import { isMain } from "./request.ts";
import { startStandIn } from "./stand-in.ts";

const setup: Setup = JSON.parse(readFileSync("/out/case.json", "utf8"));
const driver = driverOf(setup.agent);
const start = setup.mode === "subagent" ? driver.subagentCall?.(setup.subagent) : undefined;
const reads = [...(start ? [start] : []), ...(setup.reads ?? []).map((file) => driver.readCall(join("/case", file)))];

function finish(): never {
  writeFileSync("/out/requests.json", JSON.stringify(requests, null, 1));
  process.exit(0);
}

// The sandbox ends with the last request that we need, since some agents take long to shut down.
const { baseUrl, requests } = await startStandIn(({ body }) =>
  isMain(body) ? (reads.shift() ?? finish()) : undefined,
);

const cwd = join("/case", setup.cwd ?? "repo");
const { command, env } = driver.launch({ baseUrl, cwd, prompt: "hi", setup });
const log = openSync("/out/agent.log", "w");
const agent = spawn(command[0], command.slice(1), {
  cwd,
  env: { ...process.env, PWD: cwd, ...env, ...setup.env },
  stdio: ["ignore", log, log],
  timeout: 600_000,
  killSignal: "SIGKILL",
});
agent.on("exit", finish);
