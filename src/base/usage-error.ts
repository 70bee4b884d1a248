import { lazyLibrary } from "./built.ts";
import { list } from "./words.ts";

/** A mistake in our flags or config, as opposed to a finding or a crash. Its message says what to do. */
export class UsageError extends Error {
  override name = "UsageError";
}

const levenshtein = lazyLibrary<typeof import("fastest-levenshtein")>("levenshtein");

/** Points from a wrong word to the nearest valid one, and lists them all when they are few. */
export function suggest(wrong: string, valid: readonly string[]): string {
  const { closest, distance } = levenshtein();
  const best = closest(wrong.toLowerCase(), valid);
  const isClose = distance(wrong.toLowerCase(), best.toLowerCase()) <= Math.max(wrong.length, best.length) / 2;
  const nearest = isClose ? `Did you mean "${best}"?` : `The nearest valid one is "${best}".`;
  return valid.length > 1 && valid.length <= 10 ? `${nearest} The choices are ${list(valid)}.` : nearest;
}
