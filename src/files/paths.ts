// Every path in the program is absolute and uses "/", on Windows too ("C:/repo/AGENTS.md").
export { basename, dirname, extname, isAbsolute, join, relative, resolve } from "pathe";

import { dirname, resolve } from "pathe";

/** A faster `join` for a name that needs no normalising. */
export function child(folder: string, name: string): string {
  return folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}

/** True for the folder itself too. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(child(folder, ""));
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
