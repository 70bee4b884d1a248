import { lazyLibrary } from "./built.ts";
import { list } from "./words.ts";

export interface PlacedFault {
  at: { path: string; line: number; column: number };
  message: string;
}

/** A mistake in our flags or config, as opposed to a finding or a crash. Its message says what to do. */
export class UsageError extends Error {
  override name = "UsageError";
  /** The same mistakes, each at its place, where they are in one of our own files. */
  readonly faults: readonly PlacedFault[];

  constructor(message?: string, options?: ErrorOptions & { faults?: readonly PlacedFault[] }) {
    super(message, options);
    this.faults = options?.faults ?? [];
  }
}

/** A mistake in one of our own files. Its message names the file itself. */
export function faultIn(path: string, message: string, line = 1): UsageError {
  return new UsageError(message, { faults: [{ at: { path, line, column: 1 }, message }] });
}

const levenshtein = lazyLibrary<typeof import("fastest-levenshtein")>("levenshtein");

/** No valid word is this long, and a wrong one can come from any file. */
const LONGEST_WORD = 100;

/** The edits between two words. Swapping two neighbouring letters counts as one. */
function editsBetween(wrong: string, word: string): number {
  const { distance } = levenshtein();
  const swaps = Array.from(
    { length: wrong.length - 1 },
    (_, at) => wrong.slice(0, at) + wrong.charAt(at + 1) + wrong.charAt(at) + wrong.slice(at + 2),
  );
  return Math.min(distance(wrong, word), ...swaps.map((swapped) => 1 + distance(swapped, word)));
}

/** Points from a wrong word to the nearest valid one, and lists them all when they are few. */
export function suggest(wrong: string, valid: readonly string[]): string {
  const typed = wrong.slice(0, LONGEST_WORD).toLowerCase();
  const scored = valid.map((word) => ({
    word,
    edits: editsBetween(typed, word.toLowerCase()),
    // People seldom mistype the start of a word, so that settles a tie.
    sameStart: `${typed}\0`.split("").findIndex((letter, at) => letter !== word[at]?.toLowerCase()),
  }));
  const [{ word = "", edits = 0 } = {}] = scored.sort((a, b) => a.edits - b.edits || b.sameStart - a.sameStart);
  const isClose = edits <= Math.max(typed.length, word.length) / 2;
  const nearest = isClose ? `Did you mean "${word}"?` : `The nearest valid one is "${word}".`;
  return valid.length > 1 && valid.length <= 10 ? `${nearest} The choices are ${list(valid)}.` : nearest;
}
