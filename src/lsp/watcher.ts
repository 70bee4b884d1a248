import { type FSWatcher, watch } from "node:fs";
import { child, isWithin } from "../files/paths.ts";

/** Watches folders that the editor does not. */
export class FolderWatcher {
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #onChange: (path: string) => void;

  constructor(onChange: (path: string) => void) {
    this.#onChange = onChange;
  }

  /** From now on, these folders and no others. */
  watch(folders: ReadonlySet<string>): void {
    for (const folder of this.#watchers.keys()) if (!folders.has(folder)) this.#stop(folder);
    for (const folder of folders) if (!this.#watchers.has(folder)) this.#start(folder);
  }

  #start(folder: string): void {
    try {
      const watcher = watch(folder, { persistent: false }, (_, name) => {
        const path = name ? child(folder, name) : folder;
        // A folder that was replaced, as by a checkout, needs new watchers. The next check starts them.
        for (const each of this.#watchers.keys()) if (isWithin(each, path)) this.#stop(each);
        this.#onChange(path);
      });
      this.#watchers.set(
        folder,
        watcher.on("error", () => this.#stop(folder)),
      );
    } catch {
      // The folder is gone or not yet saved. Its parent's watcher tells of its return.
    }
  }

  #stop(folder: string): void {
    this.#watchers.get(folder)?.close();
    this.#watchers.delete(folder);
  }
}
