import type { Replace } from "../../edits/edit.ts";
import type { Place, TextFile } from "../../files/text-file.ts";

/** Puts `text` in place of the first `written` from a place to the end of its line. Undefined if there is none. */
export function rewriting(file: TextFile, at: Place, written: string, text: string): Replace[] | undefined {
  const index = file.line(at.line).indexOf(written, at.column - 1);
  const start = file.offsetOf(at.line) + index;
  return index === -1 ? undefined : [{ path: file.path, span: [start, start + written.length], text }];
}
