import fs from "node:fs";
import { UsageError } from "../base/usage-error.ts";
import { ancestors, child, dirname, relative, resolve } from "../files/paths.ts";
import type { ChangeSet } from "./edit.ts";
import { isReadOnly, READ_ONLY } from "./writable.ts";

export { whyNotWritable } from "./writable.ts";

type Show = (path: string) => string;

interface Change {
  path: string;
  before: Buffer | null;
  after: Buffer | null;
  /** A free name beside the file: for its new bytes, or for the file itself on its way out. */
  spare: string;
}

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: "there is no permission to write in its folder",
  EPERM: "the system does not permit it",
  EROFS: "its disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "your disk quota is used up",
  EFBIG: "it would be larger than the system allows",
  ENAMETOOLONG: "its name is too long",
  EBUSY: "it is in use",
  ELOOP: "its links go round in a loop",
  EBADF: "it is not open for writing",
  EINVAL: "it cannot be written to",
  EPIPE: "its reader has closed it",
  ENOENT: "its folder does not exist",
};

/** Why a write failed, as a clause. */
export function causeOf(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return CAUSES[code] ?? message;
}

/** Throws unless the file is as it was read, and open to writing. */
function check({ path, before }: Change, show: Show): void {
  const existing = ancestors(path)
    .slice(1)
    .find((folder) => fs.existsSync(folder));
  if (existing && !fs.statSync(existing).isDirectory()) throw new Error(`${show(existing)} is not a folder`);
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (!stats && fs.lstatSync(path, { throwIfNoEntry: false })) throw new Error("it is a link that leads nowhere");
  if (stats && !stats.isFile()) throw new Error(stats.isDirectory() ? "it is a folder" : "it is not a regular file");
  if (stats && !before) throw new Error("it already exists");
  if (before && !stats) throw new Error("it was removed after it was read");
  if (stats && isReadOnly(path)) throw new Error(READ_ONLY);
  if (before && !fs.readFileSync(path).equals(before)) throw new Error("it changed after it was read");
}

/** Writes into the file that is there. It is cut only afterwards, so the old bytes still have their room on a full disk. */
function overwrite(path: string, bytes: Buffer): void {
  fs.writeFileSync(path, bytes, { flag: "r+" });
  fs.truncateSync(path, bytes.length);
}

/** The steps of one commit, and how to take each back. */
class Transaction {
  readonly #undo: { path: string; run(): void }[] = [];
  readonly #inPlace = new Set<Change>();

  /** Writes the new bytes under the spare name. Most failures show here, before any file has changed. */
  stage(change: Change): void {
    const { path, before, after, spare } = change;
    if (!after) return;
    for (const folder of ancestors(dirname(path)).reverse()) {
      if (fs.existsSync(folder)) continue;
      fs.mkdirSync(folder);
      this.#undo.push({ path: folder, run: () => fs.rmdirSync(folder) });
    }
    this.#undo.push({ path: spare, run: () => fs.existsSync(spare) && fs.unlinkSync(spare) });
    fs.writeFileSync(spare, after, { flag: "wx", mode: before ? 0o600 : 0o666 });
    if (!before) return;
    const [old, staged] = [fs.statSync(path), fs.statSync(spare)];
    // A rename is one step, but it would part the file from its other names, its owner or its own mount.
    if (old.nlink > 1 || old.uid !== staged.uid || old.gid !== staged.gid || old.dev !== staged.dev)
      this.#inPlace.add(change);
    else fs.chmodSync(spare, old.mode);
  }

  place(change: Change): void {
    const { path, before, after, spare } = change;
    if (!after) {
      fs.renameSync(path, spare);
      this.#undo.push({ path, run: () => fs.renameSync(spare, path) });
      return;
    }
    const undo = { path, run: () => (before ? restore(path, before) : fs.rmSync(path, { force: true })) };
    this.#undo.push(undo);
    if (this.#inPlace.has(change)) overwrite(path, after);
    else fs.renameSync(spare, path);
  }

  /** Gives the paths that could not be put back. */
  rollBack(): string[] {
    return this.#undo.toReversed().flatMap(({ path, run }) => {
      try {
        run();
        return [];
      } catch {
        return path;
      }
    });
  }
}

function restore(path: string, bytes: Buffer): void {
  if (!fs.readFileSync(path).equals(bytes)) overwrite(path, bytes);
}

/** New files come first and removals last, so that text which moves is never in neither place. */
const turnOf = ({ before, after }: Change): number => (before ? (after ? 1 : 2) : 0);

/**
 * Makes all of these changes on disk, or none: it throws a `UsageError` that names the file and the cause.
 * A file keeps its owner, its mode and every link to it. `show` gives a path as the user knows it.
 */
export function commit(changes: ChangeSet, show: Show = (path) => relative(process.cwd(), path)): void {
  const unique = `${process.pid}-${Date.now().toString(36)}`;
  const all = [...changes]
    .filter(([, { before, after }]) => before || after)
    .map(([given, bytes], index) => {
      const path = fs.existsSync(given) ? resolve(fs.realpathSync.native(given)) : given;
      return { given, path, ...bytes, spare: child(dirname(path), `.agent-budget-${unique}-${index}.tmp`) };
    })
    .sort((a, b) => turnOf(a) - turnOf(b));
  const transaction = new Transaction();
  const forEach = (step: (change: Change) => void): void => {
    for (const change of all) {
      try {
        check(change, show);
        step(change);
      } catch (error) {
        const left = transaction.rollBack().map(show);
        const outcome = left.length ? `These could not be put back: ${left.join(", ")}.` : "Nothing was changed.";
        const verb = change.after ? "write" : "remove";
        throw new UsageError(`Cannot ${verb} ${show(change.given)}: ${causeOf(error)}. ${outcome}`);
      }
    }
  };
  forEach((change) => transaction.stage(change));
  forEach((change) => transaction.place(change));
  for (const { spare } of all) fs.rmSync(spare, { force: true });
}
