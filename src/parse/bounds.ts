import { LIMITS, type Unchecked } from "../base/limits.ts";
import { number } from "../base/words.ts";
import type { TextFile } from "../files/text-file.ts";
import type { Parsed, SyntaxFault } from "./node.ts";

/** The result for a file that we gave up on. The agent may well accept it, so pass the fault to `uncheckedBy`. */
export function givenUp(file: TextFile, because: string): Parsed {
  return { fault: { at: file.placeAt(0), message: because, isOurLimit: true } };
}

/** What a loader must return as unchecked after a parse: the whole file, if the fault is a limit of ours. */
export function uncheckedBy(fault: SyntaxFault | undefined): Unchecked[] {
  return fault?.isOurLimit ? [{ path: fault.at.path, of: "content", because: fault.message }] : [];
}

export function tooLong(file: TextFile, format: string, limit: number): Parsed {
  return givenUp(file, `its ${format} is longer than ${number(limit)} characters`);
}

/** For a `RangeError`, which comes from `keyBelow` or from a parser that ran out of stack. */
export function tooDeep(file: TextFile): Parsed {
  return givenUp(file, `it nests more than ${LIMITS.nesting} levels deep`);
}

/** Whether a global pattern matches more often than this. It stops counting there. */
export function occursOver(limit: number, pattern: RegExp, text: string): boolean {
  if (text.length <= limit) return false;
  let seen = 0;
  for (const _ of text.matchAll(pattern)) if (++seen > limit) return true;
  return false;
}
