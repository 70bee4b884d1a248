// Every path in the program is absolute and uses "/", on Windows too ("C:/repo/AGENTS.md").
export { extname, isAbsolute, join, relative, resolve } from "pathe";

import { basename as anyBasename, dirname as anyDirname, resolve } from "pathe";

/** The last slash of a path that is normalised and well below the top of its disk, which the library need not see. */
function plainSlash(path: string): number | undefined {
  const slash = path.lastIndexOf("/");
  return slash > 2 && slash < path.length - 1 && !path.includes("\\") ? slash : undefined;
}

export function dirname(path: string): string {
  const slash = plainSlash(path);
  return slash ? path.slice(0, slash) : anyDirname(path);
}

export function basename(path: string, ending?: string): string {
  const slash = ending === undefined && plainSlash(path);
  return slash ? path.slice(slash + 1) : anyBasename(path, ending);
}

/** A faster `join` for a name that needs no normalising. */
export function child(folder: string, name: string): string {
  return folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}

/** True for the folder itself too. */
export function isWithin(path: string, folder: string): boolean {
  return (
    path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/" || folder.endsWith("/"))
  );
}

/** The folder and its parents, nearest first, up to `top` or else the top of the disk. */
export function ancestors(folder: string, top?: string): string[] {
  const chain = [folder];
  for (let current = folder; current !== top && dirname(current) !== current; ) {
    current = dirname(current);
    chain.push(current);
  }
  return chain;
}

/** Resolves a path from a config file, where a leading `~` means home. */
export function resolveWritten(written: string, from: string, home: string): string {
  return /^~(?:$|[/\\])/.test(written) ? resolve(home, `.${written.slice(1)}`) : resolve(from, written);
}
