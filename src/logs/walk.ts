import { readdirSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { compareText } from "../base/collections.ts";

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** None if the folder cannot be listed. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort(compareText);
  } catch {
    return [];
  }
}

/**
 * The files with a fitting name at any depth, in a fixed order. Links are followed, and each folder is entered once.
 * A folder that we may not list is given too, so that reading it reports the cause.
 */
export function filesBelow(folders: readonly string[], fits: (name: string) => boolean): string[] {
  const entered = new Set<string>();
  const files: string[] = [];
  const enter = (folder: string): void => {
    try {
      const real = realpathSync.native(folder);
      if (entered.has(real)) return;
      entered.add(real);
      for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name))) {
        const path = join(folder, entry.name);
        if (entry.isDirectory() || (entry.isSymbolicLink() && isFolder(path))) enter(path);
        else if (fits(entry.name)) files.push(path);
      }
    } catch (error) {
      if (/^(?:EACCES|EPERM)$/.test((error as NodeJS.ErrnoException).code ?? "")) files.push(folder);
    }
  };
  for (const folder of folders) enter(resolve(folder));
  return files;
}

/** 0 for a file that is gone or closed to us, which its reader reports. */
export function sizeOf(path: string): number {
  try {
    return statSync(path).size;
  } catch {
    return 0;
  }
}
