import { UsageError } from "../base/usage-error.ts";
import { git, gitAnswer } from "../files/git.ts";
import { headOf, parentsOf, Unavailable } from "./checkout.ts";
import type { Change, Trigger } from "./event.ts";
import type { SideClone } from "./side-clone.ts";

function isCheckedOut(root: string, commit: string): boolean {
  const head = headOf(root);
  return (
    [head, ...parentsOf(root, head)].includes(commit) ||
    Boolean(git(root, ["merge-base", "--is-ancestor", commit, head]))
  );
}

/** GitHub makes none for a pull request with conflicts, and for a while after a push it has that of the last head. */
function testMergeOf(root: string, { number, head }: Change, side: SideClone): string | undefined {
  const merge = number === undefined ? undefined : side.tipOf(`refs/pull/${number}/merge`);
  return merge && parentsOf(root, merge)[1] === head.sha ? merge : undefined;
}

/** The commit to judge in place of a checkout that lacks the change. Its objects are fetched, and never checked out. */
export function missingHead(root: string, { change, checksOutBase }: Trigger, side: SideClone): string | undefined {
  // Files that git cannot vouch for are the change's only where the event's usual checkout is.
  if (!change || (!checksOutBase && !gitAnswer(root, "rev-parse", "--verify", "HEAD"))) return undefined;
  try {
    if (isCheckedOut(root, change.head.sha)) return undefined;
    return testMergeOf(root, change, side) ?? side.provide(change.head.sha);
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    throw new UsageError(
      `Nothing was checked, because the change is not in the checkout and could not be fetched: ${error.message}. ${error.advice}`,
    );
  }
}
