import { gitAnswer } from "../files/git.ts";
import { parentsOf, Unavailable } from "./checkout.ts";
import type { Change } from "./event.ts";
import type { SideClone } from "./side-clone.ts";

/** The last is git's word for the whole history. */
const DEPTHS = [50, 1000, 2 ** 31 - 1];

/** The commit at which `head` left `ref`, fetching no more history than it takes. */
export function mergeBaseWith(root: string, ref: string, head: string, side: SideClone): string {
  const local = [ref.replace(/^HEAD(?=$|[~^])/, head), `origin/${ref}`]
    .map((name) => gitAnswer(root, "merge-base", "--end-of-options", name, head))
    .find(Boolean);
  if (local) return side.provide(local);
  const [name = "", steps = ""] = ref.replace(/^origin\//, "").split(/([~^].*)/);
  for (const depth of DEPTHS) {
    side.fetch(depth, [head, `+${name === "HEAD" ? head : name}:refs/base`]);
    const commit = side.mergeBase(`refs/base${steps}`, head);
    if (commit) return commit;
  }
  throw new Unavailable("it has no commit in common with the checkout", "Rebase the branch on its base.");
}

/** The commit that `head` differs from by the change alone. */
export function changeBase(root: string, change: Change, head: string, side: SideClone): string {
  // A merge queue builds on this very commit, whether it merges, squashes or rebases.
  if (change.number === undefined) return side.provide(change.base.sha);
  const [first, second] = parentsOf(root, head);
  // In GitHub's test merge the first parent is exact, while the event's base can lag behind it.
  if (first && second === change.head.sha) return side.provide(first);
  return mergeBaseWith(root, change.base.sha, head, side);
}
