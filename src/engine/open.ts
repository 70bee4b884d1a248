import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { UsageError } from "../base/usage-error.ts";
import { diskStore } from "../files/disk-store.ts";
import { FileTree } from "../files/file-tree.ts";
import { MemoryStore } from "../files/memory-store.ts";
import { ancestors, basename, child, dirname, isWithin, resolve } from "../files/paths.ts";
import { TextFile } from "../files/text-file.ts";
import { gitHistory } from "./history.ts";
import type { ModelOptions } from "./model.ts";
import { Session } from "./session.ts";

export interface OpenOptions extends ModelOptions {
  /** The folder that relative paths start from. By default, the process's. */
  cwd?: string;
  /** The folder to take as a repository's root, in place of the git root. */
  root?: string;
  /** Also read the home folder, the environment and files above the root. */
  user?: boolean;
  /** The path of our config. */
  config?: string;
}

const real = (path: string): string => resolve(realpathSync.native(path));
const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

export const homeFolder = (): string => (existsSync(homedir()) ? real(homedir()) : resolve(homedir()));

export const gitRootOf = (folder: string): string | undefined =>
  ancestors(folder).find((candidate) => existsSync(child(candidate, ".git")));

/** The absolute form of a path that the user gave. A link to a file stays itself, since agents treat links specially. */
export function givenPath(written: string, { cwd = process.cwd(), user }: OpenOptions): string {
  const path = resolve(cwd, written);
  if (!existsSync(dirname(path)) || !diskStore.kindOf(path)) throw new UsageError(`${written} does not exist.`);
  const target = isFolder(path) ? real(path) : child(real(dirname(path)), basename(path));
  // A link in the working repository must not lead the run to some other folder.
  const gitRoot = gitRootOf(resolve(cwd));
  if (!user && gitRoot && isWithin(path, gitRoot) && !isWithin(target, real(gitRoot))) {
    throw new UsageError(`${written} links outside the repository. Name the folder that it leads to, or add --user.`);
  }
  return target;
}

export function givenFolder(written: string, options: OpenOptions): string {
  const path = givenPath(written, options);
  if (!isFolder(path)) throw new UsageError(`${written} is not a folder.`);
  return path;
}

export function givenFile(written: string, options: OpenOptions): string {
  const path = givenPath(written, options);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new UsageError(`${written} is not a file.`);
  return path;
}

/** The git root of the first path; outside git, the one folder given, else the working folder if it holds them all. */
function findRoot(paths: readonly string[], cwd: string): string {
  const [first = cwd] = paths;
  const folder = isFolder(first) ? first : dirname(first);
  const gitRoot = gitRootOf(folder);
  if (gitRoot) return gitRoot;
  return (paths.length > 1 || folder !== first) && paths.every((path) => isWithin(path, cwd)) ? cwd : folder;
}

/** Opens the repository that holds these absolute paths. */
export function openTree(paths: readonly string[], options: OpenOptions): FileTree {
  const root =
    options.root === undefined ? findRoot(paths, givenFolder(".", options)) : givenFolder(options.root, options);
  const outside = paths.find((path) => !isWithin(path, root));
  if (outside && !options.user) {
    throw new UsageError(`${outside} is outside ${root}. Check one repository at a time, or add --user.`);
  }
  // Agents stop at .git, so a root that the user chose needs one. A worktree keeps its own, which names its checkout.
  const store =
    options.root === undefined || existsSync(child(root, ".git"))
      ? diskStore
      : new MemoryStore([[child(root, ".git"), { folder: true }]], diskStore);
  return new FileTree(store, { root, home: options.user ? homeFolder() : undefined });
}

/** A run on a tree, with the config and environment that the options name. */
export function sessionOn(tree: FileTree, paths: readonly string[], options: OpenOptions): Session {
  const { agents, model, mode, user, config } = options;
  const configPath = config === undefined ? undefined : givenFile(config, options);
  const configFile = configPath === undefined ? undefined : new TextFile(configPath, readFileSync(configPath));
  const env = user ? process.env : {};
  return new Session({ tree, paths, configFile, agents, model, mode, env, history: gitHistory(tree) });
}

/** A run on the repository that holds these absolute paths. */
export function openSession(paths: readonly string[], options: OpenOptions): Session {
  return sessionOn(openTree(paths, options), paths, options);
}
