import type stringWidth from "string-width";
import { lazyLibrary } from "./built.ts";

const widthLibrary = lazyLibrary<{ default: typeof stringWidth }>("string-width");

/** Latin letters, dashes, quotes, arrows and our own bars. */
const NARROW = /[ -~\xB0-\u02FF\u2010-\u2027\u2190-\u2193│█▒]+/g;
/** Chinese characters and their punctuation. */
const ALL_WIDE = /^[\u3000-\u3029\u4E00-\u9FFF\uFF01-\uFF60]*$/;

/** Display columns: two for a Chinese character or an emoji. The library is slow to load, and most text needs none. */
export function widthOf(text: string): number {
  const rest = text.replace(NARROW, "");
  return ALL_WIDE.test(rest) ? text.length + rest.length : widthLibrary().default(text);
}
