import { existsSync } from "node:fs";
import { cached } from "../base/collections.ts";
import { gitRootOf, openTree } from "../engine/open.ts";
import { isWithin } from "../files/paths.ts";
import { Workspace } from "./workspace.ts";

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
