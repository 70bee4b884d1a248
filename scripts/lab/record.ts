import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname } from "../../src/files/paths.ts";
import { referenceTokens } from "../reference-tokens.ts";
import { type Case, entriesOf, type Setup } from "./case.ts";
import { driverOf } from "./inside/drivers/index.ts";
import { isMain, type Request } from "./inside/request.ts";
import { CACHE, installAgent, installNode, TO_STDERR } from "./install.ts";
import { observe } from "./observe.ts";
import { observeSettings } from "./observe-settings.ts";
import { sandbox } from "./sandbox.ts";

function writeCase(setup: Setup, run: string): void {
  for (const [path, entry] of entriesOf(setup)) {
    const target = run + path;
    mkdirSync(dirname(target), { recursive: true });
    if (typeof entry === "string" || Buffer.isBuffer(entry)) writeFileSync(target, entry);
    else if ("link" in entry) symlinkSync(entry.link, target);
    else if (basename(path) === ".git") execFileSync("git", ["init", "-q", "-b", "main", dirname(target)]);
    else mkdirSync(target, { recursive: true });
  }
}

/** Holds a run's files in `case`, and its requests and the agent's log in `out`. */
export const runFolder = (agent: string, name: string): string => `${CACHE}/runs/${agent}/${name}`;

/** Runs the real agent on a setup, in the sandbox. Gives nothing if it sent no request. */
export function record(setup: Setup, name: string): Case | undefined {
  const installed = installAgent(setup.agent, setup.version);
  const run = runFolder(setup.agent, name);
  rmSync(run, { recursive: true, force: true });
  mkdirSync(`${run}/out`, { recursive: true });
  writeCase(setup, run);
  writeFileSync(`${run}/out/case.json`, JSON.stringify(setup));
  const inSandbox = (...args: string[]): unknown =>
    execFileSync("bwrap", [...sandbox(run, installNode()), ...args], { stdio: TO_STDERR });

  const { firstStart } = driverOf(setup.agent);
  if (firstStart && !existsSync(`${installed}/.started`)) {
    inSandbox("--bind", installed, "/agent", "--setenv", "HOME", "/tmp", ...firstStart);
    writeFileSync(`${installed}/.started`, "");
  }
  inSandbox("--ro-bind", installed, "/agent", "node", "/lab/main.ts");

  const requests: Request[] = JSON.parse(readFileSync(`${run}/out/requests.json`, "utf8"));
  const main = requests.filter(({ body }) => isMain(body));
  // The request that starts a subagent comes before the subagent's own.
  const first = main[setup.mode === "subagent" && driverOf(setup.agent).subagentCall ? 1 : 0];
  if (!first) return undefined;
  const settings = observeSettings(first, referenceTokens);
  const afterReads = setup.reads && { afterReads: observe(setup, main.at(-1)?.body, referenceTokens) };
  return { ...setup, observed: { ...observe(setup, first.body, referenceTokens), settings, ...afterReads } };
}
