import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { table } from "../../src/reporters/terminal.ts";
import { measureEdit } from "./edit.ts";
import { type Measurement, measure } from "./measure.ts";
import {
  commitAll,
  generateRepository,
  MONOREPO,
  overLimit,
  type Shape,
  TENFOLD,
  withFixes,
  withRules,
} from "./repositories.ts";

interface Limits {
  ratio?: number;
  megabytes?: number;
}

const rows = [["Work", "Time", "node -e 0", "Ratio", "At most", "Peak memory", "At most", ""]];

/** Adds a row, and gives its ratio. */
function judge(name: string, { milliseconds, bareMilliseconds, peakMegabytes }: Measurement, most: Limits): number {
  const ratio = milliseconds / bareMilliseconds;
  const holds = ratio <= (most.ratio ?? Infinity) && (peakMegabytes ?? 0) <= (most.megabytes ?? Infinity);
  if (!holds) process.exitCode = 1;
  const times = [milliseconds, bareMilliseconds].map((time) => `${time.toFixed(0)} ms`);
  const memory = [peakMegabytes, most.megabytes].map((size) => (size ? `${size.toFixed(0)} MB` : ""));
  rows.push([name, ...times, ratio.toFixed(1), most.ratio?.toFixed(0) ?? "", ...memory, holds ? "ok" : "OVER"]);
  return ratio;
}

type Timer = (name: string, args: string[], runs: number, most: Limits) => number;

const timerIn =
  (folder: string): Timer =>
  (name, args, runs, most) =>
    judge(name, measure([resolve("dist/cli.js"), ...args], folder, runs), most);

function inRepository<Result>(
  make: Shape | ((folder: string) => void),
  work: (time: Timer, folder: string) => Result,
): Result {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "agent-budget-bench-")));
  try {
    if (typeof make === "function") make(folder);
    else generateRepository(folder, make);
    return work(timerIn(folder), folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function copyExample(folder: string): void {
  cpSync("fixtures/example", folder, { recursive: true });
  commitAll(folder);
}

function benchGenerated(): void {
  inRepository(copyExample, (time) => time("the example", ["lint"], 21, { ratio: 4, megabytes: 100 }));
  const monorepo = inRepository(MONOREPO, (time, folder) => {
    const ratio = time("monorepo", ["lint"], 11, { ratio: 12, megabytes: 200 });
    time("  with --base", ["lint", "--base", "HEAD"], 7, { ratio: 20, megabytes: 300 });
    judge("  again after one edit", measureEdit(folder), { ratio: 2 });
    return ratio;
  });
  inRepository(TENFOLD, (time) =>
    time("ten times the monorepo", ["lint"], 3, { ratio: 10 * monorepo, megabytes: 500 }),
  );

  const plan = inRepository(overLimit(MONOREPO), (time) => {
    const lint = time("monorepo with 35 cuts", ["lint"], 5, { megabytes: 300 });
    return time("  its optimize", ["optimize"], 5, { ratio: 4 * lint, megabytes: 300 });
  });
  inRepository(overLimit(TENFOLD), (time) =>
    time("  ten times that", ["optimize"], 3, { ratio: 12 * plan, megabytes: 1000 }),
  );

  const fix = ["lint", "--fix", "--fix-dry-run"];
  const growing = [
    { name: "200 scoped rules, 100 start folders", shapeOf: withRules, usual: 200, args: ["lint"] },
    { name: "--fix with 80 fixes", shapeOf: withFixes, usual: 80, args: fix },
  ];
  for (const { name, shapeOf, usual, args } of growing) {
    const ratio = inRepository(shapeOf(usual), (time) => time(name, args, 3, { megabytes: 300 }));
    inRepository(shapeOf(10 * usual), (time) =>
      time("  ten times as many", args, 3, { ratio: 10 * ratio, megabytes: 500 }),
    );
  }
  inRepository({ ...withFixes(800), rulesOff: undefined }, (time) =>
    time("  as many, most of them refused", fix, 3, { megabytes: 500 }),
  );
}

function benchGiven(folder: string): void {
  timerIn(folder)(basename(folder), ["lint"], 11, { ratio: 12, megabytes: 200 });
  judge("  again after one edit", measureEdit(folder), { ratio: 2 });
}

const given = process.argv.slice(2).map((folder) => realpathSync(resolve(process.env.INIT_CWD ?? ".", folder)));
if (given.length) given.forEach(benchGiven);
else benchGenerated();

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}; medians\n`);
console.log(table(rows, { columns: 120, indent: "", right: [1, 2, 3, 4, 5, 6] }).join("\n"));
