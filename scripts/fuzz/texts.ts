import fc from "fast-check";

/** Bits of every syntax that we parse, and characters that trip parsers. */
const BITS = [
  ...[
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    " ",
    "  ",
    "    ",
    "\t",
    "\0",
    "\uFEFF",
    "\u2028",
    "\uD83D",
    "🚀",
    "中文",
    "é",
    "İ",
    "'s",
  ],
  ...[
    "---\n",
    "---",
    "# ",
    "===",
    "- ",
    "1. ",
    "> ",
    "```",
    "~~~",
    "`",
    "<!--",
    "-->",
    "<div>",
    "<pre>",
    "*",
    "**",
    "_",
  ],
  ...[
    "@",
    "@a.md",
    " @./",
    "@~/",
    "\\",
    "../",
    "/",
    "a",
    "Word",
    "0",
    "-1",
    "1e999",
    "null",
    "true",
    "__proto__",
    "constructor",
  ],
  ...["name: ", "description: ", "paths: ", "globs: ", "metadata: ", ": ", "|", ">-", "&a ", "*a", "!!", "? ", " #"],
  ...[
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    ",",
    '"',
    "'",
    "=",
    "[]",
    "{}",
    '""',
    "[z-a]",
    "!",
    "$",
    "${a}",
    "{file:",
    "{env:a}",
    "%",
  ],
];

export const text = fc.array(fc.constantFrom(...BITS), { maxLength: 40, size: "max" }).map((bits) => bits.join(""));

/** Any text, and text in the place of frontmatter. */
export const markdown = fc.oneof(
  text,
  fc.tuple(text, text).map(([yaml, body]) => `---\n${yaml}\n---\n${body}`),
  text.map((yaml) => `---\nname: a\ndescription: ${yaml}\n---\n`),
);

const VALUE = /"[^"\n]*"(?!\s*:)|\b(?:\d+|true|false)\b|\[[^[\]]*\]|\{[^{}]*\}/g;
const bit = fc.constantFrom(...BITS);
const oddValue = fc.oneof(
  fc.constantFrom("null", "0", "-1", "0.5", "1e999", "true", '""', "[]", "{}", "[null]", '{"a":null}', "[[]]"),
  fc.array(bit, { maxLength: 4 }).map((bits) => JSON.stringify(bits.join(""))),
);

/** A change to a text: a splice, or another value in a config, which then still parses. */
export const mutation = fc
  .record({ at: fc.nat(), removed: fc.nat(8), inserted: bit, value: fc.option(oddValue, { freq: 3 }) })
  .noBias();

type Mutation = typeof mutation extends fc.Arbitrary<infer Value> ? Value : never;

export function mutate(original: string, { at, removed, inserted, value }: Mutation): string {
  const values = [...original.matchAll(VALUE)];
  const old = values[at % values.length];
  if (value && old) return original.slice(0, old.index) + value + original.slice(old.index + old[0].length);
  // The top of a file is where its frontmatter is.
  const start = at % (Math.min(original.length, 300) + 1);
  return original.slice(0, start) + inserted + original.slice(start + removed);
}
