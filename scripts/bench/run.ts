import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { table } from "../../src/reporters/terminal.ts";
import { measure } from "./measure.ts";
import { generateRepository, SMALL } from "./repositories.ts";

const WORK = [{ name: "small repository", shape: SMALL, args: [], runs: 21, mostRatio: 4, mostMegabytes: 100 }];

const rows = [["Work", "Time", "node -e 0", "Ratio", "At most", "Peak memory", "At most", ""]];
for (const { name, shape, args, runs, mostRatio, mostMegabytes } of WORK) {
  const folder = mkdtempSync(join(tmpdir(), "agent-budget-bench-"));
  try {
    generateRepository(folder, shape);
    const { milliseconds, bareMilliseconds, peakMegabytes } = measure(
      [resolve("dist/cli.js"), "lint", ...args],
      folder,
      runs,
    );
    const ratio = milliseconds / bareMilliseconds;
    const holds = ratio <= mostRatio && peakMegabytes <= mostMegabytes;
    if (!holds) process.exitCode = 1;
    const times = [milliseconds, bareMilliseconds].map((time) => `${time.toFixed(0)} ms`);
    const memory = [peakMegabytes, mostMegabytes].map((size) => `${size.toFixed(0)} MB`);
    rows.push([name, ...times, ratio.toFixed(1), mostRatio.toFixed(0), ...memory, holds ? "ok" : "OVER"]);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}; medians\n`);
console.log(table(rows, { columns: 120, indent: "", right: [1, 2, 3, 4, 5, 6] }).join("\n"));
