import { existsSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { UsageError } from "../base/usage-error.ts";
import { list } from "../base/words.ts";
import { gitAnswer } from "../files/git.ts";

/** How far below the workspace a checkout is looked for. */
const MOST_LEVELS = 4;

/** A commit cannot be had. The message is the cause, as a clause, and `advice` is a sentence on what to do. */
export class Unavailable extends Error {
  readonly advice: string;

  constructor(cause: string, advice: string) {
    super(cause);
    this.advice = advice;
  }
}

function checkoutsIn(folder: string, levels: number): string[] {
  if (existsSync(join(folder, ".git"))) return [folder];
  if (levels === 0) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== "node_modules")
    .flatMap(({ name }) => checkoutsIn(join(folder, name), levels - 1));
}

/** An empty workspace would pass, and one above the checkout would name files that the repository lacks. */
export function requireCheckout(root: string): void {
  if (readdirSync(root).length === 0)
    throw new UsageError("There are no files to check. Add a step that uses actions/checkout before this one.");
  const found = checkoutsIn(root, MOST_LEVELS);
  if (found.length === 0 || found[0] === root) return;
  const names = found.map((folder) => `"path: ${relative(".", folder).replaceAll("\\", "/")}"`);
  throw new UsageError(`The repository is checked out in a subfolder. Give this step ${list(names, 3, "or")}.`);
}

export function headOf(root: string): string {
  const head = gitAnswer(root, "rev-parse", "--verify", "HEAD");
  if (head) return head;
  if (existsSync(join(root, ".git")))
    throw new Unavailable("git cannot read the checkout", 'Run "git status" in an earlier step to see why.');
  throw new Unavailable(
    "the files are not a git checkout",
    "Install git before actions/checkout runs, or it downloads the files without their history.",
  );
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
