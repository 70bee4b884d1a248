import { unique } from "../base/collections.ts";
import type { FileTree } from "../files/file-tree.ts";
import { basename } from "../files/paths.ts";
import { findNamed } from "../files/search.ts";
import { LOCK_FILE } from "./lock.ts";
import { type Manifest, readManifest } from "./manifest.ts";

/** The manifests among the paths that the user named, and the project's own server.json and manifest.json files. */
export function findManifests(tree: FileTree, named: readonly string[], isOwn: (path: string) => boolean): Manifest[] {
  const given = named.filter((path) => /\.json$/i.test(path) && basename(path) !== LOCK_FILE);
  const found = findNamed(tree, ["manifest.json", "server.json"]).filter(isOwn);
  return unique([...given, ...found]).flatMap((path) => {
    const file = tree.read(path);
    return (file && readManifest(file, given.includes(path))) ?? [];
  });
}
