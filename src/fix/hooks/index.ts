import { isUtf8 } from "node:buffer";
import { whyNotReplaceable } from "../../edits/save.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { child } from "../../files/paths.ts";
import { TextFile } from "../../files/text-file.ts";
import { husky } from "./husky.ts";
import { lefthook } from "./lefthook.ts";
import type { Addition, HookManager } from "./manager.ts";
import { PRE_COMMIT_FILE, preCommit } from "./pre-commit.ts";

/** husky is first because it moves git's folder of hooks, so that the others no longer run by themselves. */
const MANAGERS = [husky, lefthook, preCommit];

/** The manager that has our hook, else the first one that is in use, else pre-commit. `name` is its file. */
export function hookManagerOf(tree: FileTree): { manager: HookManager; name: string; hasHook: boolean } {
  const inUse = MANAGERS.flatMap((manager) => {
    const name = manager.fileIn(tree);
    if (!name) return [];
    const file = tree.read(child(tree.root, name));
    return { manager, name, hasHook: Boolean(file && manager.hasHook(file)) };
  });
  const fallback = { manager: preCommit, name: PRE_COMMIT_FILE, hasHook: false };
  return inUse.find(({ hasHook }) => hasHook) ?? inUse[0] ?? fallback;
}

export function withHook(tree: FileTree, manager: HookManager, path: string): Addition {
  const file = tree.read(path) ?? new TextFile(path, "");
  const refusal = whyNotReplaceable(tree, path) ?? (isUtf8(file.bytes) ? undefined : "it is not valid UTF-8");
  return refusal ? { refusal } : manager.withHook(file);
}
