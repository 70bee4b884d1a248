// The token counter, in AssemblyScript, which the build compiles to WebAssembly. That runs at full speed from the
// first byte, while JavaScript is slow for longer than most repositories take to count.
import { countMerged } from "./merge";
import { endOf, startOn } from "./pieces";
import { NO_RANK, rankOf } from "./vocabulary";

export { DATA, DATA_SIZE, MOST_RANGES, RANGES } from "./data";
export { addToken } from "./vocabulary";

/** The splitter and the hash both read past the end of the text. */
const PADDING = 8;

let text = new StaticArray<u8>(0);

/** The address at which to write a text of up to so many bytes. Nothing is ever freed, so the room doubles. */
export function roomFor(length: i32): usize {
  if (text.length < length + PADDING) text = new StaticArray<u8>(max(length + PADDING, 2 * text.length));
  return changetype<usize>(text);
}

/** The tokens in the UTF-8 text that was written there. */
export function count(length: i32): i32 {
  startOn(text, length);
  let tokens = 0;
  for (let start = 0; start < length; ) {
    const piece = changetype<usize>(text) + start;
    const size = endOf(start) - start;
    // Every byte is a token.
    tokens += size > 1 && rankOf(piece, size) === NO_RANK ? countMerged(piece, size) : 1;
    start += size;
  }
  return tokens;
}
