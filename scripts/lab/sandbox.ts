import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { CASE_ROOT } from "./case.ts";

const INSIDE = fileURLToPath(new URL("inside", import.meta.url));

const CLOSED = [
  "--unshare-all --die-with-parent --clearenv --proc /proc --dev /dev --tmpfs /tmp --ro-bind /usr /usr",
  "--symlink usr/lib /lib --symlink usr/lib64 /lib64 --symlink usr/bin /bin --symlink usr/sbin /sbin",
  "--ro-bind /etc/passwd /etc/passwd --ro-bind-try /etc/alternatives /etc/alternatives --hostname lab",
  `--setenv HOME ${CASE_ROOT}/home --setenv PATH /node/bin:/usr/bin:/bin`,
  "--setenv LANG C.UTF-8 --setenv TZ UTC --setenv SHELL /bin/bash",
].flatMap((line) => line.split(" "));

/** Arguments for bubblewrap: no network but its own loopback, no environment, no files but the system's and the run's. */
export function sandbox(run: string, node: string): string[] {
  const mounts = [
    ["--ro-bind", node, "/node"],
    ["--ro-bind", INSIDE, "/lab"],
    ["--bind", `${run}/case`, CASE_ROOT],
    ["--bind", `${run}/out`, "/out"],
  ];
  return [...CLOSED, ...mounts.flat()];
}

export function checkSandbox(): void {
  const inside = (...command: string[]): SpawnSyncReturns<string> =>
    spawnSync("bwrap", [...CLOSED, ...command], { encoding: "utf8" });
  const { error, status, stderr } = inside("true");
  if (error) throw new Error("Recording needs Linux and bubblewrap: apt-get install bubblewrap");
  if (status !== 0) throw new Error(`bubblewrap cannot make a sandbox here. ${stderr.trim()}`);
  if (inside("rg", "--version").status !== 0) {
    throw new Error("Recording needs ripgrep in /usr/bin, or Gemini CLI sends other tools: apt-get install ripgrep");
  }
}
