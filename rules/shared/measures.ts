import { count } from "../../src/base/words.ts";
import type { Measure } from "../../src/findings/rule.ts";

/** A harm that is a count, with the words that follow it: "2,232 bytes lost". */
export function counted(what: string): Measure {
  return { describe: ({ value, unit }) => `${count(value, unit)} ${what}`.trimEnd() };
}

/** What one change to cached text writes again. */
export const REWRITTEN: Measure = { ...counted("written again at each change"), followsPrompt: true };
