import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UsageError } from "../base/usage-error.ts";
import { lintOnDisk } from "../commands/lint.ts";
import { givenPath, openTree } from "../engine/open.ts";
import { gitAnswer } from "../files/git.ts";
import type { Linted } from "../findings/result.ts";
import { changeBase, mergeBaseWith } from "./base.ts";
import { headOf, requireCheckout, Unavailable } from "./checkout.ts";
import type { Trigger } from "./event.ts";
import { missingHead } from "./head.ts";
import type { Inputs } from "./inputs.ts";
import { SideClone } from "./side-clone.ts";

/** What a push event gives as the commit before a new branch. */
const NO_COMMIT = /^0{40,}$/;
const AFTER_FORCE_PUSH =
  "A force push can remove the commit that the branch was at. The next push is compared as usual.";

export interface Comparison {
  result: Linted;
  /** The commit that was judged, which the findings' lines refer to. */
  commit?: string;
  /** Why a change was judged as a whole tree. */
  noBase?: Pick<Unavailable, "message" | "advice">;
}

function compareIn(root: string, side: SideClone, inputs: Inputs, trigger: Trigger): Comparison {
  const { paths, agents, config, strict } = inputs;
  const named = inputs.base && !NO_COMMIT.test(inputs.base) ? inputs.base : undefined;
  const headCommit = missingHead(root, trigger, side);
  const lint = (base?: string, baseCommit?: string): Comparison => ({
    result: lintOnDisk({ paths, agents, config, strict, base }, { baseCommit, headCommit }),
    commit: headCommit ?? gitAnswer(root, "rev-parse", "HEAD"),
  });
  const { change, before } = trigger;
  try {
    if (named) return lint(named, mergeBaseWith(root, named, headCommit ?? headOf(root), side));
    return change ? lint(change.base.ref, changeBase(root, change, headCommit ?? headOf(root), side)) : lint();
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    if (!named) return { ...lint(), noBase: error };
    if (named === before) return { ...lint(), noBase: { message: error.message, advice: AFTER_FORCE_PUSH } };
    throw new UsageError(`The input base is "${named}", which cannot be compared with: ${error.message}.`);
  }
}

/** Lints against the base that the user named, else the change's own, else the whole tree. */
export function compare(inputs: Inputs, trigger: Trigger): Comparison {
  const paths = inputs.paths.map((path) => givenPath(path, {}));
  const { root } = openTree(paths, {});
  requireCheckout(root);
  const folder = mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), "agent-budget-base-"));
  try {
    return compareIn(root, new SideClone(root, folder, inputs.token), inputs, trigger);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
