import { lazyLibrary } from "../base/built.ts";
import type { FileChange } from "../findings/fix-result.ts";
import { printable } from "./terminal.ts";

const diffLibrary = lazyLibrary<typeof import("diff")>("diff");

/** A patch that `git apply` takes, unless it had to hide a secret or a control character. */
export function formatDiff(changes: readonly FileChange[]): string {
  const patches = changes.map(({ path, before, after }) => {
    const { createTwoFilesPatch, FILE_HEADERS_ONLY } = diffLibrary();
    const names = [before === null ? "/dev/null" : `a/${path}`, after === null ? "/dev/null" : `b/${path}`] as const;
    return createTwoFilesPatch(...names, before ?? "", after ?? "", undefined, undefined, {
      context: 2,
      headerOptions: FILE_HEADERS_ONLY,
    });
  });
  return patches.join("").replace(/[^\t\r\n]+/g, printable);
}
