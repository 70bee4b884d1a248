import { compareText } from "../base/collections.ts";
import { hexDigest } from "../base/hash.ts";
import type { FileTree } from "../files/file-tree.ts";
import { dirname, isWithin, relative } from "../files/paths.ts";
import type { Server } from "../prompt/server.ts";
import { maskLaunch } from "./credentials.ts";

const sorted = (table: Readonly<Record<string, string>>): [string, string][] =>
  Object.entries(table).sort(([a], [b]) => compareText(a, b));

/**
 * The package that a config belongs to, since `node server.js` is another server in each.
 * An agent's own folder is left off, so that agents with the same entry share one tool list.
 */
function scopeOf({ root }: FileTree, { at }: Server): string {
  return isWithin(at.path, root) ? relative(root, dirname(at.path)).replace(/(?:^|\/)\.[^/]+$/, "") : "~";
}

/** Stands for a server's config as written. It depends on neither the machine nor the value of a secret. */
export function fingerprintOf(tree: FileTree, server: Server): string {
  const launch = maskLaunch(server.launch, () => "");
  const parts =
    launch.type === "stdio"
      ? [scopeOf(tree, server), launch.command, launch.args, sorted(launch.env), launch.cwd]
      : [launch.url, sorted(launch.headers)];
  return hexDigest("sha256", JSON.stringify([launch.type, ...parts])).slice(0, 16);
}
