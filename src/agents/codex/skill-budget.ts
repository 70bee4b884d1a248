import { sum } from "../../base/collections.ts";

/** A line of the listing, as its budget sees it. */
export interface Line {
  /** Without a description, and without its newline. */
  bareBytes: number;
  /** The size of each of the description's code points. */
  descriptionBytes: readonly number[];
}

/** How many code points of its description a line keeps; undefined for a line that is dropped. */
export type Grant = number | undefined;

const costOfBytes = (bytes: number): number => Math.ceil((bytes + 1) / 4);

/** In Codex's own tokens. A description brings a space with it. */
export function costOf({ bareBytes, descriptionBytes }: Line, points = descriptionBytes.length): number {
  return costOfBytes(bareBytes + Number(points > 0) + sum(descriptionBytes.slice(0, points), (bytes) => bytes));
}

/** Deals out one code point to each description in turn, for as long as any can be paid for. */
function shareDescriptions(lines: readonly Line[], spare: number): Grant[] {
  const states = lines.map((line) => ({ line, points: 0, bytes: line.bareBytes }));
  let left = spare;
  for (let growing = states; growing.length > 0; ) {
    growing = growing.filter((state) => {
      const size = state.line.descriptionBytes[state.points];
      if (size === undefined) return false;
      const bytes = state.bytes + size + Number(state.points === 0);
      const rise = costOfBytes(bytes) - costOfBytes(state.bytes);
      if (rise > left) return false;
      left -= rise;
      state.bytes = bytes;
      state.points++;
      return true;
    });
  }
  return states.map(({ points }) => points);
}

export function fitListing(lines: readonly Line[], limit: number): Grant[] {
  if (sum(lines, (line) => costOf(line)) <= limit) return lines.map((line) => line.descriptionBytes.length);
  const bare = sum(lines, (line) => costOf(line, 0));
  if (bare <= limit) return shareDescriptions(lines, limit - bare);
  let left = limit;
  return lines.map((line) => {
    if (costOf(line, 0) > left) return undefined;
    left -= costOf(line, 0);
    return 0;
  });
}
