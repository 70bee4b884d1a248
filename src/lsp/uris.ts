import { realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { basename, child, dirname, resolve } from "../files/paths.ts";

/** A file that is not saved yet has the real path of its folder. */
function realPathOf(path: string): string {
  try {
    return resolve(realpathSync.native(path));
  } catch {
    return dirname(path) === path ? path : entryOf(path);
  }
}

const entryOf = (path: string): string => child(realPathOf(dirname(path)), basename(path));

function writtenPathOf(uri: string): string | undefined {
  try {
    return resolve(fileURLToPath(uri));
  } catch {
    return undefined;
  }
}

/** The real path. Undefined for what is no file of this machine, such as an untitled document. */
export function pathOfUri(uri: string): string | undefined {
  const path = writtenPathOf(uri);
  return path && realPathOf(path);
}

/** What a change at this URI may have changed: a link is itself news, and so is the file behind it. */
export function pathsChangedAt(uri: string): string[] {
  const path = writtenPathOf(uri);
  return path ? [entryOf(path), realPathOf(path)] : [];
}
