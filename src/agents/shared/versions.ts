import { cached } from "../../base/collections.ts";

const numbers = new Map<string, number[]>();
const numbersIn = (version: string): number[] =>
  cached(numbers, version, () => version.match(/\d+/g)?.map(Number) ?? []);

/** Orders dotted versions by their numbers: 2026.4.5 comes before 2026.4.15. */
export function compareVersions(a: string, b: string): number {
  const left = numbersIn(a);
  const right = numbersIn(b);
  for (let index = 0; index < Math.max(left.length, right.length); index++) {
    const difference = (left[index] ?? 0) - (right[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

/** What the output must say about a version: that we chose it, or that sizes are another's. */
export function versionAssumptions(named: string | undefined, recorded: string): string[] {
  if (named === undefined) return ["the newest version known"];
  return named === recorded ? [] : [`built-in sizes as in ${recorded}`];
}
