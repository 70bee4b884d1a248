import type { Tokens } from "./log.ts";
import { isRow } from "./row.ts";

export const BAD_USAGE = "its token counts are not understood";

export const NO_USAGE = "it has replies but no token counts, perhaps in a format that we do not know";

/** Why a row that is no known request counts as skipped: one of these parts of it has token counts. */
export function strayUsage(...parts: readonly unknown[]): string | undefined {
  const hasCounts = parts.some((part) => isRow(part) && (isRow(part.usage) || isRow(part.tokens)));
  return hasCounts ? "it has token counts, but is of a kind that we do not know" : undefined;
}

/**
 * A count that is left out is 0. Anything else but a whole number is NaN, which spoils each sum that it enters.
 * That includes null, which is how JSON writes a count that the agent did not know.
 */
export function asCount(value: unknown): number {
  if (value === undefined) return 0;
  return Number.isSafeInteger(value) && (value as number) >= 0 ? (value as number) : Number.NaN;
}

/** For a count that a provider's API gives as null when there is none, such as that of cached tokens. */
export const asNullableCount = (value: unknown): number => asCount(value ?? undefined);

/** Nothing if a count is NaN or negative. A part is held to the size of its whole. */
export function checkedTokens(tokens: Tokens): Tokens | undefined {
  const { input, cacheRead, cacheWrite, cacheWrite1h, output, reasoning } = tokens;
  if (!(Math.min(input, cacheRead, cacheWrite, cacheWrite1h, output, reasoning) >= 0)) return undefined;
  tokens.cacheWrite1h = Math.min(cacheWrite1h, cacheWrite);
  tokens.reasoning = Math.min(reasoning, output);
  return tokens;
}

export function totalOf({ input, cacheRead, cacheWrite, output }: Tokens): number {
  return input + cacheRead + cacheWrite + output;
}
