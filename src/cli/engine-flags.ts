import { setFlagsFromString } from "node:v8";
import { lazyModule } from "../base/built.ts";

/** Otherwise each regular expression is compiled twice: to bytecode at first, and to machine code at its second use. */
const COMPILE_PATTERNS_ONCE = "--no-regexp-tier-up";

/** V8's flags come and go, so these are by the major versions of Node on which they were timed. */
const FLAGS: Readonly<Record<string, readonly string[]>> = {
  // A run is over before most optimised code has earned its compiling, so only the hottest functions get it.
  20: [
    COMPILE_PATTERNS_ONCE,
    "--interrupt-budget=1000000",
    "--semi-space-growth-factor=1",
    "--interrupt-budget-factor-for-feedback-allocation=20",
    "--wasm-tiering-budget=4000000",
  ],
  22: [COMPILE_PATTERNS_ONCE, "--invocation-count-for-turbofan=30000"],
  24: [COMPILE_PATTERNS_ONCE, "--invocation-count-for-turbofan=30000"],
};

/** Every run loads these. Node's own bytecode for them fits only the default flags. */
const USUAL_MODULES = ["node:child_process", "node:os"];

/** Sets V8 up for a run of under a second. */
export function tuneForShortRun(): void {
  for (const id of USUAL_MODULES) lazyModule(id)();
  for (const flag of FLAGS[Number.parseInt(process.versions.node, 10)] ?? []) setFlagsFromString(flag);
}
