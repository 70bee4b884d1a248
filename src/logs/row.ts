import type { Tokens } from "./log.ts";

/** A JSON object from a log. Nothing about its fields is promised. */
export type Row = Readonly<Record<string, unknown>>;

const EMPTY: Row = {};

export const UNKNOWN_MODEL = "unknown";
export const BAD_USAGE = "its token counts are not understood";
export const NO_USAGE = "it has replies but no token counts, perhaps in a format that we do not know";

export function isRow(value: unknown): value is Row {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function asRow(value: unknown): Row {
  return isRow(value) ? value : EMPTY;
}

export function asRows(value: unknown): Row[] {
  return Array.isArray(value) ? value.filter(isRow) : [];
}

/** Why a row that is no known request counts as skipped: one of these parts of it has token counts. */
export function strayUsage(...parts: readonly unknown[]): string | undefined {
  const hasCounts = parts.some((part) => isRow(part) && (isRow(part.usage) || isRow(part.tokens)));
  return hasCounts ? "it has token counts, but is of a kind that we do not know" : undefined;
}

export function asText(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** From an ISO date, or from seconds or milliseconds since 1970. */
export function asTime(value: unknown): number | undefined {
  const time = typeof value === "number" ? (value < 1e11 ? value * 1000 : value) : Date.parse(asText(value) ?? "");
  return time > 0 && time < 1e14 ? time : undefined;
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

/** Gives one copy of each name. A part of a string would otherwise keep all of that string in memory. */
export function namePool(): (name: string) => string {
  const names = new Map<string, string>();
  return (name) => {
    const known = names.get(name);
    if (known !== undefined) return known;
    const copy = Buffer.from(name).toString();
    names.set(copy, copy);
    return copy;
  };
}
