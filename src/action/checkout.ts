import { gitAnswer } from "../files/git.ts";

/** Why there is nothing to compare with, as a clause. */
export class NoBase extends Error {}

export function headOf(root: string): string {
  const head = gitAnswer(root, "rev-parse", "--verify", "HEAD");
  if (!head) throw new NoBase("git cannot read a checkout here");
  return head;
}

/** Read from the commit's own text, since a shallow clone hides parents from every other command. */
export function parentsOf(root: string, commit: string): string[] {
  const [header = ""] = (gitAnswer(root, "cat-file", "commit", commit) ?? "").split("\n\n");
  return header.match(/(?<=^parent )\w+$/gm) ?? [];
}

/** A partial clone can hold a commit without its files. */
export function isPartial(root: string): boolean {
  return gitAnswer(root, "config", "remote.origin.promisor") === "true";
}
