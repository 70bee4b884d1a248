import { compareText } from "../../base/collections.ts";

/** English collation. Plain names have the same order without it, which saves loading it. */
export function compareNames(a: string, b: string): number {
  return /^[a-z0-9/-]*$/.test(a + b) ? compareText(a, b) : a.localeCompare(b, "en");
}
