// Every path in the program is absolute and uses "/", on Windows too ("C:/repo/AGENTS.md").
export { extname, isAbsolute, join } from "pathe";

import { posix, win32 } from "node:path";
import { basename as anyBasename, dirname as anyDirname, relative as anyRelative, resolve as anyResolve } from "pathe";

const DRIVE_OR_SHARE = /^(?:[a-z]:[/\\]|[/\\]{2}[^/\\]+[/\\][^/\\])/i;

/** Whether a path starts with a drive or a network share. pathe mangles the top of both, so Node's own rules take over. */
export function isWindowsPath(path: string): boolean {
  return DRIVE_OR_SHARE.test(path);
}

function fromWindows(path: string): string {
  return path
    .replaceAll("\\", "/")
    .replace(/^\/\/\?\/(?=.:)/, "")
    .replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

/** Outside Windows, a backslash in a name on disk is part of that name. pathe would take `..\a` for a way out. */
const isPosixPath = (path: string): boolean => path[0] === "/" && path[1] !== "/";

/** A backslash in a step parts folders on every system, since people write it so. */
export function resolve(from: string, ...steps: string[]): string {
  if (isWindowsPath(from)) return fromWindows(win32.resolve(from, ...steps));
  if (!isPosixPath(from) || !from.includes("\\")) return anyResolve(from, ...steps);
  return posix.resolve(from, ...steps.map((step) => step.replaceAll("\\", "/")));
}

/** The last slash of a normalised path that the library need not see. */
function plainSlash(path: string): number | undefined {
  const slash = path.lastIndexOf("/");
  const isPlain = isPosixPath(path) || (slash > 2 && path[1] !== "/" && !path.includes("\\"));
  return isPlain && slash < path.length - 1 ? slash : undefined;
}

/** The top of a disk, such as "/", "C:/" or "//host/share/", is its own parent. */
export function dirname(path: string): string {
  const slash = plainSlash(path);
  if (slash !== undefined) return path.slice(0, slash || 1);
  return isWindowsPath(path) ? fromWindows(win32.dirname(path)) : anyDirname(path);
}

export function basename(path: string, ending?: string): string {
  const slash = plainSlash(path);
  if (slash === undefined) return anyBasename(path, ending);
  return ending === undefined ? path.slice(slash + 1) : posix.basename(path, ending);
}

export function relative(folder: string, path: string): string {
  return isWithin(path, folder) ? path.slice(child(folder, "").length) : anyRelative(folder, path);
}

/** Whether a path from a config file names this one. Windows ignores letter case and takes either slash. */
export function isSamePath(written: string, path: string): boolean {
  return isWindowsPath(path) ? fromWindows(written).toLowerCase() === path.toLowerCase() : written === path;
}

/** A faster `join` for a name that needs no normalising. */
export function child(folder: string, name: string): string {
  return folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}

/** True for the folder itself too. */
export function isWithin(path: string, folder: string): boolean {
  const endsThere = path[folder.length] === "/" || path.length === folder.length || folder.endsWith("/");
  // A large run asks this of every source in every start folder, and optimised code takes longer over startsWith.
  return endsThere && path.lastIndexOf(folder, 0) === 0;
}

/** The folder and its parents, nearest first, up to `top` or else the top of the disk. */
export function ancestors(folder: string, top?: string): string[] {
  const chain = [folder];
  for (let current = folder; current !== top; ) {
    const parent = dirname(current);
    if (parent === current) break;
    chain.push(parent);
    current = parent;
  }
  return chain;
}

/** Resolves a path from a config file, where a leading `~` means home. */
export function resolveWritten(written: string, from: string, home: string): string {
  return /^~(?:$|[/\\])/.test(written) ? resolve(home, `.${written.slice(1)}`) : resolve(from, written);
}
