import { readFileSync } from "node:fs";
import fc from "fast-check";
import { Tiktoken } from "js-tiktoken/lite";
import o200k from "js-tiktoken/ranks/o200k_base";
import { expect, onTestFinished, test, vi } from "vitest";
import { countTokens, hasMoreTokens } from "../../src/tokens/count.ts";
import { tokenizerOf } from "../../src/tokens/tokenizers.ts";

const encoding = new Tiktoken(o200k);
const reference = (text: string) => encoding.encode(text, [], []).length;

const fragments = fc.oneof(
  fc.constantFrom(
    "the",
    "The",
    "HTTPServer",
    "camelCase",
    "'s",
    "'RE",
    "'lL",
    "'",
    "x",
    "A",
    "1234567",
    "/",
    "//",
    "--",
    "```",
    "#",
    "\n#",
    ".",
  ),
  fc.constantFrom(
    " ",
    "  ",
    "\t",
    "\n",
    "\r\n",
    "\r",
    "\v",
    "\f",
    "\u0085",
    "\u00A0",
    "\u2003",
    "\u2028",
    "\u3000",
    "\u200B",
    "\uFEFF",
  ),
  fc.constantFrom(
    "提交之前先运行测试",
    "，",
    "。",
    "カタカナー",
    "한국어",
    "Привет",
    "ǅ",
    "ʰ",
    "é",
    "e\u0301",
    "\u0301",
    "नमस्ते",
    "٣",
    "Ⅷ",
    "½",
  ),
  fc.constantFrom("🚀", "👨‍👩‍👧", "🇨🇳", "𝐀", "𠮷", "\uD83D", "<|endoftext|>", "<|endofprompt|>"),
  fc.fullUnicodeString({ maxLength: 3 }),
  fc.string({ maxLength: 8 }),
);

test("equals js-tiktoken on mixed scripts, emoji, odd spaces and special-token text", () => {
  const texts = fc.array(fragments, { maxLength: 30 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(texts, (text) => countTokens(text) === reference(text)),
    { seed: 1, numRuns: 5000 },
  );
});

test.each(["README.md", "src/tokens/assembly/pieces.ts", "package.json"])("equals js-tiktoken on %s", (path) => {
  const text = readFileSync(path, "utf8");
  expect(countTokens(text)).toBe(reference(text));
});

test.each(["a", " ", "=", "中"])("equals js-tiktoken on a long run of %j", (character) => {
  expect(countTokens(character.repeat(701))).toBe(reference(character.repeat(701)));
});

test("where WebAssembly cannot run, the JavaScript copy counts alike", async () => {
  vi.stubGlobal("WebAssembly", undefined);
  onTestFinished(() => void vi.unstubAllGlobals());
  vi.resetModules();
  const { countAfresh } = await import("../../src/tokens/counter.ts");
  for (const text of [readFileSync("README.md", "utf8"), readFileSync("README.zh-CN.md", "utf8")])
    expect(countAfresh(text)).toBe(reference(text));
});

test.each([
  ["gpt-6.3-astra", 1],
  ["anthropic/claude-sonnet-4-6", 1.2],
  ["claude-sonnet-4-20250514", 1.2],
  ["claude-3-5-haiku", 1.2],
  ["claude-opus-4.7", 1.6],
  ["anthropic/claude-sonnet-5", 1.6],
  ["gemini-3.1-pro-preview", 1.1],
  [undefined, 1],
])("scales %s by %d", (model, factor) => {
  expect(tokenizerOf(model).factor).toBe(factor);
});

test("a text has more tokens than a number exactly when its count says so", () => {
  const texts = fc.array(fc.oneof(fragments, fc.constant("\n# ")), { maxLength: 40 }).map((parts) => parts.join(""));
  const property = fc.property(texts, fc.integer({ min: -2, max: 60 }), (text, spare) => {
    expect(hasMoreTokens(text, reference(text) + spare)).toBe(spare < 0);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
