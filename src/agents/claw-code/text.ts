import { oncePer } from "../../base/collections.ts";
import type { TextFile } from "../../files/text-file.ts";

/** As Rust knows it: U+0085 is white space and a BOM is not. */
const NOT_SPACE = /\P{White_Space}/u;

function trimEnd(text: string): string {
  let end = text.length;
  while (end > 0 && !NOT_SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** A file's text without the white space around it, and where that starts. */
export const trimmed = oncePer((file: TextFile): { start: number; text: string } => {
  const start = Math.max(0, file.text.search(NOT_SPACE));
  return { start, text: trimEnd(file.text.slice(start)) };
});

/** Two files with the same fingerprint count as one. */
export const fingerprintOf = oncePer((file: TextFile): string =>
  trimmed(file)
    .text.split("\n")
    .map(trimEnd)
    .join("\n")
    .replace(/\n{3,}/g, "\n\n"),
);
