import { setFlagsFromString } from "node:v8";
import { lazyModule } from "./built.ts";

/** A flag of V8, its value for a run of under a second, and V8's own value. */
type Tuning = readonly [name: string, short: number, usual: number];

/** Such a run ends before most optimised code has earned the time that compiling it takes. */
const OPTIMISE_LATER: Tuning = ["invocation-count-for-turbofan", 30_000, 3000];

/** V8's flags come and go, so these are by the versions on which they were timed: those in Node 20, 22 and 24. */
const TUNINGS: Readonly<Record<string, readonly Tuning[]>> = {
  "11.3": [
    ["interrupt-budget", 1_000_000, 67_584],
    ["interrupt-budget-factor-for-feedback-allocation", 20, 8],
    ["wasm-tiering-budget", 4_000_000, 1_800_000],
  ],
  "12.4": [OPTIMISE_LATER],
  "13.6": [OPTIMISE_LATER],
};

const tunings = TUNINGS[process.versions.v8.split(".", 2).join(".")];

/** Every run needs these. They are loaded first, since V8 refuses Node's bytecode for them once a flag has changed. */
const USUAL_MODULES = ["node:child_process", "node:os"];

/** Sets V8 up for a run of under a second. It changes the whole process, so only an entry point may call it. */
export function tuneForShortRun(): void {
  if (!tunings) return;
  for (const id of USUAL_MODULES) lazyModule(id)();
  // Otherwise a regular expression is compiled twice: to bytecode at first, and to machine code at its second use.
  setFlagsFromString("--no-regexp-tier-up");
  for (const [name, short] of tunings) setFlagsFromString(`--${name}=${short}`);
}

/** Takes back the tunings, which would slow a longer run. The bundles that load afterwards do without their saved bytecode. */
export function tuneForLongRun(): void {
  for (const [name, , usual] of tunings ?? []) setFlagsFromString(`--${name}=${usual}`);
}
