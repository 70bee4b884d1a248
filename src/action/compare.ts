import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UsageError } from "../base/usage-error.ts";
import { lintOnDisk } from "../commands/lint.ts";
import { givenPath, openTree } from "../engine/open.ts";
import type { Linted } from "../findings/result.ts";
import { mergeBaseWith, pullRequestBase } from "./base.ts";
import { NoBase } from "./checkout.ts";
import type { PullRequest } from "./event.ts";
import type { Inputs } from "./inputs.ts";
import { SideClone } from "./side-clone.ts";

/** What a push event gives as the commit before a new branch. */
const NO_COMMIT = /^0{40,}$/;

export interface Comparison {
  result: Linted;
  /** Why a pull request was judged as a whole tree. */
  noBaseBecause?: string;
}

/** Lints against the base that the user named, else the pull request's, else the whole tree. */
export function compare({ paths, agents, config, base, strict, token }: Inputs, pull?: PullRequest): Comparison {
  const options = { paths, agents, config, strict };
  const { root } = openTree(
    paths.map((path) => givenPath(path, options)),
    options,
  );
  const named = base && !NO_COMMIT.test(base) ? base : undefined;
  const folder = mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), "agent-budget-base-"));
  const side = new SideClone(root, folder, token);
  try {
    if (named)
      return { result: lintOnDisk({ ...options, base: named }, { baseCommit: mergeBaseWith(root, named, side) }) };
    if (pull)
      return {
        result: lintOnDisk({ ...options, base: pull.base.ref }, { baseCommit: pullRequestBase(root, pull, side) }),
      };
    return { result: lintOnDisk(options) };
  } catch (error) {
    if (!(error instanceof NoBase)) throw error;
    if (named) throw new UsageError(`The input base is "${named}", which cannot be compared with: ${error.message}.`);
    return { result: lintOnDisk(options), noBaseBecause: error.message };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
