import { count } from "../base/words.ts";
import type { FixResult } from "../findings/fix-result.ts";
import { printable } from "./terminal.ts";
import { describeTokens } from "./wording.ts";

/** What `--fix` did, or would do, and what it left. */
export function formatFixes({ applied, dropped, unsafeCount }: FixResult, isDryRun = false): string {
  const lines = [
    ...applied.map(({ path, line, done, caveat, tokens = [] }) => {
      const cost = describeTokens(tokens);
      return `${isDryRun ? "Would have fixed" : "Fixed"} ${path}:${line}: ${done}.${cost ? ` That ${cost}.` : ""}${caveat ? ` ${caveat}` : ""}`;
    }),
    ...dropped.map(({ path, line, because }) => `Left ${path}:${line}: ${because}.`),
    ...(applied.length + dropped.length ? [] : ["Nothing to fix."]),
    ...(unsafeCount
      ? [`--fix-unsafe would try ${count(unsafeCount, "more change")}, which can alter what an agent does.`]
      : []),
  ];
  return lines.map((line) => `${printable(line)}\n`).join("");
}
