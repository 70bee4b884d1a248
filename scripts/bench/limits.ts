// Times a lint of each bad input, with every agent on. An argument keeps the inputs whose name matches it.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { BAD_INPUTS, EVERY_AGENT, writeBadInput } from "./bad-inputs.ts";
import { measureOnce } from "./measure.ts";

const MOST_MILLISECONDS = 5000;
const MOST_MEGABYTES = 500;

const wanted = new RegExp(process.argv[2] ?? "");
const cell = (amount: number, unit: string): string => `${amount.toFixed(0)} ${unit}`.padStart(9);

console.log("     Wall       CPU    Memory");
for (const input of BAD_INPUTS.filter(({ name }) => wanted.test(name))) {
  const folder = mkdtempSync(join(tmpdir(), "agent-budget-bench-"));
  try {
    writeBadInput(folder, input);
    const { milliseconds, cpuMilliseconds, peakMegabytes } = measureOnce(
      [resolve("dist/cli.js"), "lint", ...EVERY_AGENT],
      folder,
    );
    const holds = milliseconds <= MOST_MILLISECONDS && peakMegabytes <= MOST_MEGABYTES;
    if (!holds) process.exitCode = 1;
    console.log(
      cell(milliseconds, "ms"),
      cell(cpuMilliseconds, "ms"),
      cell(peakMegabytes, "MB"),
      holds ? " ok  " : " OVER",
      input.name,
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
