import { execFileSync, type StdioOptions } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { driverOf } from "./inside/drivers/index.ts";

export const CACHE = process.env.AGENT_LAB ?? `${homedir()}/.cache/agent-lab`;

/** Standard output is kept for the results. */
export const TO_STDERR: StdioOptions = ["ignore", 2, 2];

/** The folder of the Node that runs in the sandbox. */
export function installNode(): string {
  const folder = `${CACHE}/node`;
  if (existsSync(folder)) return folder;
  try {
    execFileSync("micromamba", ["create", "-y", "-q", "-p", folder, "-c", "conda-forge", "nodejs=24"], {
      stdio: TO_STDERR,
    });
  } catch {
    throw new Error(`micromamba is missing or could not install Node 24. Install it, or link a Node 24 to ${folder}.`);
  }
  return folder;
}

/** The version that a tag such as `latest` stands for. */
export function exactVersion(agent: string, version: string): string {
  if (/^\d+\.\d+\.\d+/.test(version)) return version;
  const args = ["view", driverOf(agent).package, `dist-tags.${version}`];
  const found = execFileSync("npm", args, { encoding: "utf8" }).trim();
  if (!found) throw new Error(`"${version}" is not a full version or a tag of ${agent}. Try ${agent}@latest.`);
  return found;
}

/** The agent's folder. No code of the agent runs outside the sandbox, install scripts included. */
export function installAgent(agent: string, version: string): string {
  const folder = `${CACHE}/agents/${agent}@${version}`;
  if (existsSync(`${folder}/node_modules`)) return folder;
  const { package: name, peers = [] } = driverOf(agent);
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/package.json`, '{"private":true}\n');
  execFileSync("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund", `${name}@${version}`, ...peers], {
    cwd: folder,
    env: { ...process.env, PATH: `${installNode()}/bin:${process.env.PATH}` },
    stdio: TO_STDERR,
  });
  return folder;
}
