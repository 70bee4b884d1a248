import type { Unit } from "../../prompt/budget.ts";
import { countTokens } from "../../tokens/count.ts";

export interface Measure {
  unit: Unit;
  sizeOf: (text: string) => number;
}

const ASTRAL = /[\u{10000}-\u{10FFFF}]/gu;

/** `chars` are code points, as Python counts them; `utf16` is the length of a JavaScript string. */
export const MEASURES = {
  chars: { unit: "character", sizeOf: (text) => text.replace(ASTRAL, " ").length },
  utf16: { unit: "character", sizeOf: (text) => text.length },
  bytes: { unit: "byte", sizeOf: (text) => Buffer.byteLength(text) },
  tokens: { unit: "token", sizeOf: (text) => countTokens(text) },
} satisfies Record<string, Measure>;

export type MeasureName = keyof typeof MEASURES;

/** A head of the text that is within the limit, and would not be with one more character. */
export function headWithin(text: string, limit: number, { sizeOf }: Measure): string {
  if (sizeOf(text) <= limit) return text;
  const head = (end: number): string => text.slice(0, end).replace(/[\uD800-\uDBFF]$/, "");
  const fits = (end: number): boolean => sizeOf(head(end)) <= limit;
  // Doubling first keeps the work in step with the limit, however long the text is.
  let [fitting, tooLong] = [0, 1];
  while (fits(tooLong)) [fitting, tooLong] = [tooLong, 2 * tooLong];
  while (tooLong - fitting > 1) {
    const middle = Math.floor((fitting + tooLong) / 2);
    if (fits(middle)) fitting = middle;
    else tooLong = middle;
  }
  return head(fitting);
}
