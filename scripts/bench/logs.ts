// Times `usage` beside ccusage on generated logs: npm run bench:logs [-- MEGABYTES [RUNS]]. It needs GNU time.
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { table } from "../../src/reporters/terminal.ts";
import { writeClaudeCode, writeCodex, writeGeminiCli } from "./log-sessions.ts";
import { random, written } from "./log-writer.ts";
import { median } from "./measure.ts";

const CCUSAGE = "20.0.24";
const MOST_RATIO = 2;
const MOST_MEGABYTES = 300;
const [megabytes = 1000, runs = 3] = process.argv.slice(2).map(Number);

function generateLogs(home: string, bytes: number): void {
  const fill = (share: number, write: (size: number, isNew: boolean) => void): void => {
    const end = written.bytes + share * bytes;
    // Most sessions are short, and a few run to megabytes.
    while (written.bytes < end) write(60_000 + 4e6 * random() ** 8, written.files % 2 === 0);
  };
  writeClaudeCode(home, 0.2 * bytes, true);
  fill(0.4, (size, isNew) => writeClaudeCode(home, size, isNew));
  fill(0.37, (size, isNew) => writeCodex(home, size, isNew));
  fill(0.03, (size) => writeGeminiCli(home, size));
}

/** The native program itself, without the Node script that starts it. */
function installCcusage(folder: string): string {
  execFileSync("npm", ["install", "--silent", "--ignore-scripts", "--prefix", folder, `ccusage@${CCUSAGE}`]);
  const program = join(folder, `node_modules/@ccusage/ccusage-${process.platform}-${process.arch}/bin/ccusage`);
  // The package leaves this to its script.
  chmodSync(program, 0o755);
  return program;
}

interface Run {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
  totals: Record<string, number>;
}

function run(command: readonly string[], home: string): Run {
  const env = { PATH: process.env.PATH, HOME: home };
  const result = spawnSync("time", ["-f", "%e %U %S %M", ...command], {
    cwd: home,
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (result.status !== 0) throw new Error(`${command.join(" ")} failed: ${result.error ?? result.stderr}`);
  const [seconds = 0, user = 0, system = 0, kilobytes = 0] = (result.stderr.trim().split("\n").at(-1) ?? "")
    .split(" ")
    .map(Number);
  return {
    seconds,
    cpuSeconds: user + system,
    megabytes: (kilobytes * 1024) / 1e6,
    totals: JSON.parse(result.stdout).totals,
  };
}

function summary(all: readonly Run[]): Omit<Run, "totals"> {
  return {
    seconds: median(all.map(({ seconds }) => seconds)),
    cpuSeconds: median(all.map(({ cpuSeconds }) => cpuSeconds)),
    megabytes: Math.max(...all.map((each) => each.megabytes)),
  };
}

const folder = realpathSync(mkdtempSync(join(tmpdir(), "agent-budget-bench-")));
try {
  const home = join(folder, "home");
  mkdirSync(home);
  const ccusage = installCcusage(join(folder, "ccusage"));
  generateLogs(home, megabytes * 1e6);
  const turns = Array.from({ length: runs }, () => ({
    own: run([process.execPath, resolve("dist/cli.js"), "usage", "--format", "json"], home),
    other: run([ccusage, "daily", "--json", "--offline"], home),
  }));
  const [own, other] = [summary(turns.map((turn) => turn.own)), summary(turns.map((turn) => turn.other))];

  const { files, bytes, requests, input, cacheRead, cacheWrite, output } = written;
  const tokens = input + cacheRead + cacheWrite + output;
  const {
    input: fresh = 0,
    cacheRead: read = 0,
    cacheWrite: stored = 0,
    output: said = 0,
    ...found
  } = turns[0]?.own.totals ?? {};
  const faults = [
    (found.requests !== requests || fresh + read + stored + said !== tokens) && "the totals are not those of the logs",
    own.seconds > MOST_RATIO * other.seconds && `it took over ${MOST_RATIO} times as long as ccusage`,
    own.megabytes > MOST_MEGABYTES && `it took over ${MOST_MEGABYTES} MB`,
  ].filter(Boolean);

  const rowOf = (name: string, { seconds, cpuSeconds, megabytes }: Omit<Run, "totals">, counted = 0): string[] => [
    name,
    `${seconds.toFixed(2)} s`,
    `${cpuSeconds.toFixed(2)} s`,
    `${megabytes.toFixed(0)} MB`,
    `${((100 * counted) / tokens).toFixed(2)}%`,
  ];
  const rows = [
    ["Program", "Time", "CPU time", "Peak memory", "Tokens found"],
    rowOf("agent-budget usage", own, fresh + read + stored + said),
    rowOf(`ccusage ${CCUSAGE}`, other, turns[0]?.other.totals.totalTokens),
  ];
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}; medians of ${runs}`);
  console.log(`${(bytes / 1e6).toFixed(0)} MB in ${files} files, with ${requests} requests\n`);
  console.log(table(rows, { columns: 120, indent: "", right: [1, 2, 3, 4] }).join("\n"));
  console.log(faults.length === 0 ? "\nok" : `\nFAILED: ${faults.join("; ")}`);
  if (faults.length > 0) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
