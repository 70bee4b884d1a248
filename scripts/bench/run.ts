import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { table } from "../../src/reporters/terminal.ts";
import { measure } from "./measure.ts";
import { generateRepository, MONOREPO, overLimit, type Shape, SMALL, TENFOLD } from "./repositories.ts";

interface Work {
  name: string;
  args?: string[];
  runs: number;
  /** A number, or how it follows from the ratios of the work before it on this repository. */
  mostRatio: number | ((earlier: readonly number[]) => number);
  mostMegabytes: number;
}

const rows = [["Work", "Time", "node -e 0", "Ratio", "At most", "Peak memory", "At most", ""]];

/** Measures each piece of work on one generated repository, and gives the ratios. */
function bench(shape: Shape, ...works: Work[]): number[] {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "agent-budget-bench-")));
  try {
    generateRepository(folder, shape);
    const ratios: number[] = [];
    for (const { name, args = ["lint"], runs, mostMegabytes, ...work } of works) {
      const mostRatio = typeof work.mostRatio === "number" ? work.mostRatio : work.mostRatio(ratios);
      const { milliseconds, bareMilliseconds, peakMegabytes } = measure(
        [resolve("dist/cli.js"), ...args],
        folder,
        runs,
      );
      const ratio = milliseconds / bareMilliseconds;
      const holds = ratio <= mostRatio && peakMegabytes <= mostMegabytes;
      if (!holds) process.exitCode = 1;
      const times = [milliseconds, bareMilliseconds].map((time) => `${time.toFixed(0)} ms`);
      const memory = [peakMegabytes, mostMegabytes].map((size) => `${size.toFixed(0)} MB`);
      rows.push([
        name,
        ...times,
        ratio.toFixed(1),
        Number.isFinite(mostRatio) ? mostRatio.toFixed(0) : "",
        ...memory,
        holds ? "ok" : "OVER",
      ]);
      ratios.push(ratio);
    }
    return ratios;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

bench(SMALL, { name: "small repository", runs: 21, mostRatio: 4, mostMegabytes: 100 });
const [monorepo = 0] = bench(
  MONOREPO,
  { name: "monorepo", runs: 11, mostRatio: 12, mostMegabytes: 200 },
  { name: "monorepo, --base", args: ["lint", "--base", "HEAD"], runs: 11, mostRatio: 20, mostMegabytes: 300 },
);
bench(TENFOLD, { name: "ten times the monorepo", runs: 5, mostRatio: 10 * monorepo, mostMegabytes: 500 });
const [, plan = 0] = bench(
  overLimit(MONOREPO),
  { name: "monorepo with 35 cuts", runs: 5, mostRatio: Number.POSITIVE_INFINITY, mostMegabytes: 300 },
  { name: "its optimize", args: ["optimize"], runs: 5, mostRatio: ([lint = 0]) => 4 * lint, mostMegabytes: 300 },
);
bench(overLimit(TENFOLD), {
  name: "ten times that, optimize",
  args: ["optimize"],
  runs: 3,
  mostRatio: 12 * plan,
  mostMegabytes: 1000,
});

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}; medians\n`);
console.log(table(rows, { columns: 120, indent: "", right: [1, 2, 3, 4, 5, 6] }).join("\n"));
