import stringWidth from "string-width";
import { expect, test } from "vitest";
import { widthOf } from "../src/base/width.ts";

test("every character below U+10000 is as wide as the library says, beside letters and Chinese", () => {
  const texts = Array.from({ length: 0x10000 }, (_, code) => `a${String.fromCharCode(code)}中`);
  expect(texts.filter((text) => widthOf(text) !== stringWidth(text))).toEqual([]);
});
