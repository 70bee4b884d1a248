import { existsSync, realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { cached } from "../base/collections.ts";
import { gitRootOf, openTree } from "../engine/open.ts";
import { basename, child, dirname, isWithin, resolve } from "../files/paths.ts";
import { Workspace } from "./workspace.ts";

/** A file that is not saved yet has the real path of its folder. */
function realPathOf(path: string): string {
  if (existsSync(path)) return resolve(realpathSync.native(path));
  return dirname(path) === path ? path : child(realPathOf(dirname(path)), basename(path));
}

/** Undefined for a document that is no file, such as an untitled one. */
export const pathOfUri = (uri: string): string | undefined =>
  uri.startsWith("file:") ? realPathOf(resolve(fileURLToPath(uri))) : undefined;

/** One workspace for each repository that the editor has open. Several of its folders may lie in one. */
export class Workspaces {
  readonly #byRoot = new Map<string, Workspace>();
  #folders: readonly string[] = [];

  get all(): Workspace[] {
    return [...this.#byRoot.values()];
  }

  /** Keeps a workspace for each of these folders and documents, and for nothing else. */
  keep(folders: readonly string[], documents: readonly string[]): void {
    this.#folders = folders.toSorted((a, b) => b.length - a.length);
    const roots = new Set(
      [...folders, ...documents].flatMap((path) => this.#rootOf(path) ?? []).filter((root) => existsSync(root)),
    );
    for (const root of this.#byRoot.keys()) if (!roots.has(root)) this.#byRoot.delete(root);
    for (const root of roots) cached(this.#byRoot, root, () => new Workspace(openTree([root], { cwd: root })));
  }

  of(path: string): Workspace | undefined {
    return this.#byRoot.get(this.#rootOf(path) ?? "");
  }

  #rootOf(path: string): string | undefined {
    return gitRootOf(path) ?? this.#folders.find((folder) => isWithin(path, folder));
  }
}
