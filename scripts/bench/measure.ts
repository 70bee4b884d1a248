import { spawnSync } from "node:child_process";

// Anything more changes Node's own start: extra CA certificates can triple it.
const env = { PATH: process.env.PATH, HOME: process.env.HOME };

const REPORT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

export interface Measurement {
  milliseconds: number;
  /** Of `node -e 0`, timed turn by turn with the command so that both meet the same load. */
  bareMilliseconds: number;
  peakMegabytes?: number;
}

function runNode(args: readonly string[], cwd: string): { milliseconds: number; stderr: string } {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, env, encoding: "utf8", maxBuffer: 2 ** 28 });
  if (status !== 0 && status !== 1) throw new Error(`node ${args.join(" ")} failed: ${stderr}`);
  return { milliseconds: performance.now() - start, stderr };
}

export const bareStart = (cwd: string): number => runNode(["-e", "0"], cwd).milliseconds;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] as number;
}

export function measure(args: readonly string[], cwd: string, runs: number): Measurement {
  // This run also warms the file cache.
  const peakKilobytes = Number(
    runNode(["--import", REPORT_PEAK, ...args], cwd)
      .stderr.trim()
      .split("\n")
      .at(-1),
  );
  const turns = Array.from({ length: runs }, () => ({ bare: bareStart(cwd), own: runNode(args, cwd) }));
  return {
    milliseconds: median(turns.map(({ own }) => own.milliseconds)),
    bareMilliseconds: median(turns.map(({ bare }) => bare)),
    peakMegabytes: (peakKilobytes * 1024) / 1e6,
  };
}

const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

/** One run, for work that is too slow to repeat. */
export function measureOnce(
  args: readonly string[],
  cwd: string,
): { milliseconds: number; cpuMilliseconds: number; peakMegabytes: number } {
  const { milliseconds, stderr } = runNode(["--import", REPORT_USAGE, ...args], cwd);
  const { maxRSS, userCPUTime, systemCPUTime }: NodeJS.ResourceUsage = JSON.parse(
    stderr.trim().split("\n").at(-1) ?? "",
  );
  return { milliseconds, cpuMilliseconds: (userCPUTime + systemCPUTime) / 1000, peakMegabytes: (maxRSS * 1024) / 1e6 };
}
