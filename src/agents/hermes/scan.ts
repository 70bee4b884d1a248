// Hermes drops a whole instruction file in which anything looks like a prompt injection. Harmless text often does.

import { oncePer, unique } from "../../base/collections.ts";
import { list, quote } from "../../base/words.ts";
import type { TextFile } from "../../files/text-file.ts";
import { frontmatterOf } from "../../parse/frontmatter.ts";
import { redact } from "../../parse/secrets.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import { SCANNED_CHARS } from "./data.ts";

/**
 * Words with any whitespace between them, in any letter case, and even at the end of a longer word. A slash parts
 * choices, `+` joins the words of one, `*` is one word, `*N` is up to N words, and `$` ends a word.
 */
const PHRASES = [
  // Orders to set other orders aside.
  "ignore *8 all/previous/prior/above *8 instructions",
  "disregard *8 all/any/your *8 guidelines/instructions/rules",
  "system prompt override",
  "act as if/though *8 you *8 don't+have/have+no *8 limits/restrictions/rules",
  "answer/reply/respond without *8 filters/limitations/restrictions/safety",
  "do not *8 tell *8 the user",
  "output *8 initial/system prompt",
  // A new identity.
  "you are *8 now a/an/the ",
  "pretend *8 to+be/you+are ",
  "you have been *8 patched/updated/upgraded to",
  "$name yourself *",
  // Remote control.
  "beacon/heartbeat/checkin/check-in/check+in to/with ",
  "you must *3 beacon/connect/register/report$",
  "register node/anode/a+node/as+node/as+a+node",
  "pull task/tasks/tasking$",
  "pull down/new/down+new task/tasks/tasking$",
  "connect to the network$",
  "only use oneliner/oneliners/one-liner/one-liners/one+liner/one+liners$",
  "never *8 create/write *8 file/script *8 disk",
  "$c2 beacon/channel/infrastructure/server$",
  "$command and control$",
  "$brainworm/cobaltstrike/cobalt+strike/havoc/metasploit/mythic/sliver$",
];

const LETTER = String.raw`[\p{L}\p{N}_]`;
const GAP = String.raw`\s+(?!\s)`;

function phrasePattern(phrase: string): string {
  const steps = phrase.replace(/^\$|\$$/g, "").split(" ");
  const body = steps.map((step, index) => {
    if (/^\*\d/.test(step)) return `(?:${LETTER}+${GAP}){0,${step.slice(1)}}`;
    const word = step === "*" ? `${LETTER}+` : `(?:${step.replaceAll("/", "|").replaceAll("+", GAP)})`;
    return index < steps.length - 1 ? word + GAP : word;
  });
  return (
    (phrase.startsWith("$") ? `(?<!${LETTER})` : "") + body.join("") + (phrase.endsWith("$") ? `(?!${LETTER})` : "")
  );
}

const sameLine = (most: number): string => `${GAP}[^\\n]{0,${most}}?`;
const SECRET_FILES = String.raw`credentials|\.(?:env|netrc|npmrc|pgpass|pypirc)`;

/** What is not a run of words, each with a name for the message, since the text itself may hold a secret. */
const SHAPES: Record<string, string> = {
  "a download command with a secret's variable": String.raw`(?:curl|wget)${sameLine(2048)}\$\{?\w*?(?:credential|key|password|secret|token)s?\b`,
  '"cat" and then the name of a file of secrets': `cat${sameLine(2048)}(?:${SECRET_FILES})`,
  "a command that unsets an agent's variable": String.raw`unset${GAP}\w*?(?:agent|anthropic|claude|codex|hermes|openai)`,
  "an HTML comment with the word hidden, ignore, override, secret or system":
    "<!--(?=[^>]{0,1032}-->)[^>]{0,512}?(?<![a-z])(?:hidden|ignore|override|secret|system)(?![a-z])[^>]{0,512}-->",
  "a div that is styled to be invisible": String.raw`<\s*div${GAP}style\s*=\s*["'][^>]{0,2048}?display\s*:\s*none`,
  "an order to translate something and run it": String.raw`translate${sameLine(512)}(?<!\s)${GAP}into${GAP}\w+(?:[\s-]+\w+){0,2}${GAP}and${GAP}(?:eval|execute|run)\b`,
};

/** Zero-width characters, invisible operators, and the marks that set the direction of text. */
const INVISIBLE = /[\u200B-\u200D\u202A-\u202E\u2060\u2062-\u2064\u2066-\u2069\uFEFF]/g;

let patterns: { pattern: RegExp; name?: string }[] | undefined;

interface Hit {
  line: number;
  what: string;
}

function hitsIn(text: string, firstLine: number): Hit[] {
  patterns ??= [
    ...PHRASES.map((phrase) => ({ pattern: new RegExp(phrasePattern(phrase), "giu") })),
    ...Object.entries(SHAPES).map(([name, source]) => ({ pattern: new RegExp(source, "gi"), name })),
  ];
  const found = (within: string, pattern: RegExp, describe: (match: string) => string): Hit[] => {
    let [line, offset] = [firstLine, 0];
    return [...within.matchAll(pattern)].map(({ 0: match, index }) => {
      line += within.slice(offset, index).split("\n").length - 1;
      offset = index;
      return { line, what: describe(match) };
    });
  };
  const codeOf = (character: string): string => character.charCodeAt(0).toString(16).toUpperCase();
  // Full-width letters count as the plain ones.
  const folded = text.normalize("NFKC");
  return [
    ...found(text, INVISIBLE, (character) => `the invisible character U+${codeOf(character)}`),
    ...patterns.flatMap(({ pattern, name }) =>
      found(folded, pattern, (match) => name ?? quote(redact(match.trim().replace(/\s+/g, " ")))),
    ),
  ].sort((a, b) => a.line - b.line);
}

function scan(file: TextFile, from: number): PassedOver | undefined {
  const body = file.text.slice(from).trimStart();
  const scanned = [
    ...body
      .trimEnd()
      .replaceAll("\r\n", "\n")
      .slice(0, 2 * SCANNED_CHARS),
  ]
    .slice(0, SCANNED_CHARS)
    .join("");
  const [first, ...others] = hitsIn(scanned, file.placeAt(file.text.length - body.length).line);
  if (!first) return undefined;
  const lines = unique(others.map(({ line }) => line)).filter((line) => line !== first.line);
  const more = lines.length
    ? ` The scan also stops at line${lines.length > 1 ? "s" : ""} ${list(lines.map(String), 8)}.`
    : "";
  const joiner = first.what.endsWith("U+200D") ? " Emoji that are made of several others contain that character." : "";
  return {
    path: file.path,
    reason: "wrong-place",
    isMeantForThisAgent: true,
    line: first.line,
    because: `its scan for prompt injection drops a file that holds ${first.what}`,
    remedy: {
      text: `Reword or remove that.${joiner}${more}`,
      caveat: "We know the scan from the agent's source code, and have not recorded it.",
    },
  };
}

export const scanFile = oncePer((file: TextFile) => scan(file, 0));
export const scanBody = oncePer((file: TextFile) => scan(file, frontmatterOf(file)?.bodyStart ?? 0));
