import { unique } from "../base/collections.ts";
import type { FileTree } from "../files/file-tree.ts";
import { basename } from "../files/paths.ts";
import { findNamed } from "../files/search.ts";
import { LOCK_FILE } from "./lock.ts";
import { type Manifest, readManifest } from "./manifest.ts";

/**
 * The manifests among the paths that the user named, and the project's own server.json and manifest.json files.
 * `expectsTools` says whether a budget for MCP tools applies to a path; `isSingledOut` is as in `Interest`.
 */
export function findManifests(
  tree: FileTree,
  named: readonly string[],
  isOwn: (path: string) => boolean,
  expectsTools: (path: string) => boolean = () => false,
  isSingledOut: (path: string) => boolean = () => false,
): Manifest[] {
  const given = named.filter((path) => /\.json$/i.test(path) && basename(path) !== LOCK_FILE);
  const found = findNamed(tree, ["manifest.json", "server.json"]).filter(isOwn);
  return unique([...given, ...found]).flatMap((path) => {
    const file = tree.read(path);
    const isNamed = given.includes(path);
    const interest = { isNamed, expectsTools: isNamed && expectsTools(path), isSingledOut: () => isSingledOut(path) };
    return (file && readManifest(file, interest)) ?? [];
  });
}
