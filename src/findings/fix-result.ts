import type { Effect, Finding } from "./finding.ts";

type At = Pick<Finding, "path" | "line">;

/** A file's text before and after, with secrets hidden. Null stands for no file. */
export interface FileChange {
  path: string;
  before: string | null;
  after: string | null;
}

/** What `--fix` made of a run. It is not a promised format. */
export interface FixResult {
  /** `done` is a clause in the past tense: "removed the byte order mark". */
  applied: (At & { done: string; caveat?: string; tokens?: Effect["tokens"] })[];
  dropped: (At & { because: string })[];
  /** How many more `--fix-unsafe` would try. */
  unsafeCount: number;
  changes: FileChange[];
}
