import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { AGENTS } from "../agents/index.ts";
import { LIMITS } from "../base/limits.ts";
import { UsageError } from "../base/usage-error.ts";
import { BASELINE_FILE } from "../compare/baseline.ts";
import { CONFIG_FILE } from "../config/config.ts";
import { causeOf, commit } from "../edits/commit.ts";
import { type OpenOptions, sessionOn } from "../engine/open.ts";
import type { FileTree } from "../files/file-tree.ts";
import { MemoryStore } from "../files/memory-store.ts";
import { ancestors, child, dirname, isWithin, resolve } from "../files/paths.ts";
import { findManifests } from "../manifests/find.ts";
import { LOCK_FILE } from "../manifests/lock.ts";
import type { Io } from "./io.ts";

/** The files that the user named as input, as they were typed. */
interface Inputs {
  config?: string;
  paths?: readonly string[];
}

const STANDARD_STREAMS = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];

/** The open file descriptor that a path names, itself or through links. */
function descriptorOf(path: string, hops = 0): number | undefined {
  if (STANDARD_STREAMS.includes(path)) return STANDARD_STREAMS.indexOf(path);
  const digits = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(path)?.[1];
  if (digits) return Number(digits);
  const isLink = hops < LIMITS.linkHops && existsSync(path) && lstatSync(path).isSymbolicLink();
  return isLink ? descriptorOf(resolve(dirname(path), readlinkSync(path)), hops + 1) : undefined;
}

/** Where a file is or would be, with the links on the way followed. */
function realTarget(path: string): string {
  const existing = ancestors(path).find((each) => existsSync(each)) ?? path;
  return resolve(realpathSync.native(existing), `./${path.slice(existing.length)}`);
}

/** The same for all names of one file, hard links among them. */
function identityOf(path: string): string {
  if (!existsSync(path)) return realTarget(path);
  const { dev, ino } = statSync(path, { bigint: true });
  return `${dev} ${ino}`;
}

/** The files that any agent reads, in use here or not, once `target` exists. */
function agentFiles(tree: FileTree, target: string, options: OpenOptions): string[] {
  const probe = tree.over(new MemoryStore(tree.exists(target) ? [] : [[target, "Text.\n"]], tree.store));
  const session = sessionOn(probe, [], options).but({ toolsOf: () => undefined });
  // The first run has the user's custom agents and versions.
  for (const agents of [undefined, AGENTS.map(({ id }) => id)])
    session.model({ folders: [tree.root], everywhere: true }, { agents });
  return [...probe.opened.map(({ path }) => path), ...probe.refused.keys()];
}

function refuseInput(io: Io, path: string, tree: FileTree, { config, paths = [] }: Inputs): void {
  const [target, identity] = [realTarget(path), identityOf(path)];
  const isTarget = (each: string): boolean => identityOf(each) === identity;
  const own = [CONFIG_FILE, BASELINE_FILE, LOCK_FILE].map((name) => child(tree.root, name));
  const named = [config ?? [], paths].flat().map((each) => resolve(io.cwd, each));
  const read = [...tree.opened, ...findManifests(tree, [], () => true)].map((file) => file.path);
  if ([...own, ...named, ...read, ...tree.refused.keys()].some(isTarget))
    throw new Error("agent-budget reads that file, so name another for --output");
  const mayBeSeen = tree.seesOutside || isWithin(target, tree.root) || existsSync(target);
  if (mayBeSeen && agentFiles(tree, target, { cwd: io.cwd, config }).some(isTarget))
    throw new Error("an agent reads that file, so name another for --output");
}

function cannotWrite(outputFile: string, error: unknown): UsageError {
  return error instanceof UsageError ? error : new UsageError(`Cannot write ${outputFile}: ${causeOf(error)}.`);
}

/** Throws now if `emit` would refuse the file that `--output` names, for a command that changes files first. */
export function checkOutput(io: Io, outputFile: string | undefined, tree: FileTree, inputs: Inputs): void {
  if (outputFile === undefined) return;
  const path = resolve(io.cwd, outputFile);
  if (descriptorOf(path) !== undefined || (existsSync(path) && !statSync(path).isFile())) return;
  try {
    refuseInput(io, path, tree, inputs);
  } catch (error) {
    throw cannotWrite(outputFile, error);
  }
}

/**
 * Prints a command's result, or writes it to what `--output` names: a stream, a pipe, a device or a file.
 * It refuses a file that the run read from `tree` or was given as input, and one that an agent would read.
 */
export function emit(io: Io, text: string, outputFile: string | undefined, tree: FileTree, inputs: Inputs): void {
  if (outputFile === undefined) return void io.stdout.write(text);
  const path = resolve(io.cwd, outputFile);
  try {
    const descriptor = descriptorOf(path);
    if (descriptor === 1 || descriptor === 2) return void (descriptor === 1 ? io.stdout : io.stderr).write(text);
    const stats = existsSync(path) ? statSync(path) : undefined;
    if (stats?.isDirectory()) throw new Error("it is a folder");
    if (descriptor !== undefined && !stats?.isFIFO()) return void writeFileSync(descriptor, text);
    if (stats && !stats.isFile()) return void writeFileSync(path, text);
    refuseInput(io, path, tree, inputs);
    const change = { before: stats ? readFileSync(path) : null, after: Buffer.from(text) };
    commit(new Map([[path, change]]), (each) => (each === path ? outputFile : tree.show(each)));
  } catch (error) {
    throw cannotWrite(outputFile, error);
  }
}
