import { gitAnswer } from "../files/git.ts";
import { headOf, NoBase, parentsOf } from "./checkout.ts";
import type { PullRequest } from "./event.ts";
import type { SideClone } from "./side-clone.ts";

/** The last is git's word for the whole history. */
const DEPTHS = [50, 1000, 2 ** 31 - 1];

/** The commit at which HEAD left `ref`, fetching no more history than it takes. */
export function mergeBaseWith(root: string, ref: string, side: SideClone): string {
  const head = headOf(root);
  const local = [ref, `origin/${ref}`]
    .map((name) => gitAnswer(root, "merge-base", "--end-of-options", name, head))
    .find(Boolean);
  if (local) return side.provide(local);
  const [name = "", steps = ""] = ref.replace(/^origin\//, "").split(/([~^].*)/);
  for (const depth of DEPTHS) {
    side.fetch(depth, [head, `+${name === "HEAD" ? head : name}:refs/base`]);
    const commit = side.mergeBase(`refs/base${steps}`, head);
    if (commit) return commit;
  }
  throw new NoBase("it has no commit in common with the checkout");
}

/** The commit that the checkout differs from by the pull request's changes alone. */
export function pullRequestBase(root: string, pull: PullRequest, side: SideClone): string {
  const head = headOf(root);
  const [first, second] = parentsOf(root, head);
  // In GitHub's test merge the first parent is exact, while the event's base can lag behind it.
  if (first && second === pull.head.sha) return side.provide(first);
  const commit = mergeBaseWith(root, pull.base.sha, side);
  if (commit === head) throw new NoBase("the checkout holds none of the pull request's commits");
  return commit;
}
