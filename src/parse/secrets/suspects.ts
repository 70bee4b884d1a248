import type { Span } from "../../files/text-file.ts";
import { findSecrets } from "./find.ts";
import { ANY_PREFIX, HINT, PRIVATE_KEY } from "./formats.ts";
import { isFlag, mayNameSecret, namesCredential } from "./names.ts";
import type { Where } from "./places.ts";
import { isJumbled, isReference, looksRandom, opaqueRuns } from "./values.ts";

// Whatever may be a credential. A message can shorten a user's text before it gets here, so "…" may end any secret.

export const HIDDEN = "[hidden]";

/** With the prefixes of more vendors, whose formats we do not know well enough for a finding. */
const PREFIXED = new RegExp(
  `(?:(?<![a-z\\d])|(?<=\\\\[nrt]|%\\w\\w))(?:${ANY_PREFIX}|sk_|gsk_|xai-|pplx-|xapp-|whsec_|ya29\\.|eyJ(?=[\\w-]{8,200}[.…]))([\\w-]+(?:\\.[\\w-]{16,}){0,4})(…)?`,
  "gi",
);
const LONG_RUN = /(?<![\w/\\+-]|sha\d{1,3}:)(?!sha\d{1,3}-)(?:[\w-]{24,}(?![\w/\\-])|[\w-]{10,}(?=…))/g;
/** A password may hold "@" or "/". A user name alone is often a token. */
const URL_USER =
  /:\/\/(?:[^\s/:@"']{0,200}:(?!\d{1,5}[/?#…"'])([^\s"]{1,300}(?=@[\w[$])|[^\s"/]{1,300}(?=…))|([^\s/:@"']{16,300})@)/dg;
const BEARER = /\bBearer ((?=[\w.~+/=-]{0,40}[\d…])[\w.~+/=-]{4,})/dg;
/** A name and what parts it from its value. A flag's value may be the next item of a list. */
const LABEL =
  /(?<![\w密钥码-])(?:(--[\w-]{1,80})(?:["'](?:,|\s{1,80}-)\s{0,80}|\s{1,80}- | {1,40}|=)|([\w密钥码-]{1,80})(?:\\?["']|[`*]{1,2})?[ \t]{0,40}[:=：](?![:=>]|\/\/)\*{0,2}[ \t]{0,40})/g;
const QUOTED = /("""|''')([\s\S]{0,20000}?)\1|\\"(.{0,20000}?)\\"|(["'`])((?:\\.|(?!\4).){0,20000})/dy;
const NO_SECRET = /^(?:true|false|null|~|)$|^\$\(/i;

/** A bare value is judged by its start, or a long line of harmless pairs would be read once for each of them. */
const JUDGED_LENGTH = 120;

function spanAt(pattern: RegExp, text: string, start: number): Span {
  pattern.lastIndex = start;
  return [start, start + (pattern.exec(text)?.[0].length ?? 0)];
}

/** The inside of the string that opens here. One that is not closed ends with its line. */
function quotedAt(text: string, start: number): Span | undefined {
  QUOTED.lastIndex = start;
  const indices = QUOTED.exec(text)?.indices;
  return indices?.[2] ?? indices?.[3] ?? indices?.[5];
}

/** The strings in the list or table that opens here, less its keys. */
function stringsAt(text: string, start: number): Span[] {
  const [, end] = spanAt(/(?:"(?:\\.|[^"\\\n])*"|'[^'\n]*'|[^\]}]){1,2000}/y, text, start);
  return [...text.slice(start, end).matchAll(/("(?:\\.|[^"\\\n])*"|'[^'\n]*')(\s*[:=])?/g)]
    .filter((match) => !match[2])
    .map(({ index, 0: string }) => [start + index + 1, start + index + string.length - 1]);
}

/** The YAML lines below this offset that are indented further than their key. */
function blockAt(text: string, start: number, indent: number): Span[] {
  const [, end] = spanAt(new RegExp(`(?:\\r?\\n(?: {${indent}}[ -].*|(?=\\r?\\n))){1,500}`, "y"), text, start);
  return [...text.slice(start, end).matchAll(/^ *(?:- |[\w-]+:(?: |$))?(.*)/gm)].map(
    ({ index, 0: line, 1: value = "" }) => [start + index + line.length - value.length, start + index + line.length],
  );
}

/** A value without quotes of its own. `before` is the text of its line before the name. */
function bareAt(text: string, start: number, name: string, before: string, where: Where): Span {
  if (/[?&]$/.test(before)) return spanAt(/[^\s&"'`)]*/y, text, start);
  const isHeader = /(?:authorization|cookie)$/i.test(name);
  const opener = before.match(/["']$/)?.[0];
  if (opener && (isHeader || where === "config")) {
    return spanAt(opener === '"' ? /(?:\\[^"]|\\"(?![\s,]*")|[^"\\\r\n]){0,20000}/y : /[^'\r\n]*/y, text, start);
  }
  if (where === "config" && /^[\s#/-]*(?:export )?[\w.]*$/.test(before)) return spanAt(/.*[^\s,]/y, text, start);
  return spanAt(isHeader ? /(?:[\w-]+ )?[^\s"'`]*(?:[,;] [\w-]+=\S+){0,20}/y : /[^\s"'`]*[^\s"'`,.;)\\]/y, text, start);
}

/** Prose has "Token: how it works" and `key: "name"`, and our own messages must stay readable. */
function isSuspectInProse(name: string, label: string, before: string, value: string, isQuoted: boolean): boolean {
  const isPlain = /^[\p{L}\p{P} ]*$|^[\d,.]+$/u.test(value) && !/\w[@#%&*!_-]\w|…$/.test(value);
  if (/^[A-Z\d_]+=$|^--[\w-]+=$/.test(label) || /[?&]$/.test(before) || looksRandom(value)) return true;
  if (/authorization$/i.test(name)) return isQuoted || !isPlain || /^(?:Basic|Bearer|Token) /.test(value);
  const isTelling = namesCredential(name) || /_(?:KEY|PAT)$|^cookie$|^--key$/.test(name);
  return isTelling && (isQuoted || !isPlain);
}

function* labelledValues(text: string, where: Where): Iterable<Span> {
  let [done, nestedEnd] = [0, 0];
  for (const { 0: label, 1: flag, 2: key, index } of text.matchAll(LABEL)) {
    const name = flag ?? key ?? "";
    if (index < done || !mayNameSecret(name) || (flag && !isFlag(flag))) continue;
    const start = index + label.length;
    if (text.startsWith(HIDDEN, start) || (flag && /^["']?--/.test(text.slice(start, start + 3)))) continue;
    const lineStart = text.slice(Math.max(0, index - 200), index);
    const before = lineStart.slice(lineStart.lastIndexOf("\n") + 1);
    if (where === "config" && key) {
      const [, headEnd] = spanAt(/[|>][+\d-]{0,2}(?=\r?\n)/y, text, start);
      const opensBlock = /[\r\n]/.test(text.charAt(headEnd));
      const opensTable = /[[{]/.test(text.charAt(start)) && !label.endsWith(`${key}=`);
      // Tables such as `auth` and `session` are full of settings, and their own keys tell which are secret.
      const isAllSecret = namesCredential(name) || headEnd > start || text[start] === "[";
      if ((opensBlock || opensTable) && isAllSecret && start >= nestedEnd) {
        const spans = opensBlock ? blockAt(text, headEnd, before.length) : stringsAt(text, start);
        nestedEnd = spans.at(-1)?.[1] ?? start;
        yield* spans;
      }
      if (opensBlock || opensTable) continue;
    }
    // In `"KEY="` the quote closes a string, and opens none.
    if (/["']/.test(text.charAt(start)) && before.endsWith(text.charAt(start)) && !/["']/.test(label)) continue;
    const quoted = quotedAt(text, start);
    const lead = flag || /["']/.test(label) ? "=" : before;
    const head = text.slice(start, start + JUDGED_LENGTH);
    const value = quoted ? text.slice(...quoted) : head.slice(...bareAt(head, 0, name, lead, where));
    if (NO_SECRET.test(value) || (/^[\d_.]+$/.test(value) && !quoted && !namesCredential(name))) continue;
    if (where === "prose" && !isSuspectInProse(name, label, before, value, quoted !== undefined)) continue;
    const span = quoted ?? bareAt(text, start, name, lead, where);
    done = span[1];
    yield span;
  }
}

function* shapedValues(text: string, where: Where): Iterable<Span> {
  for (const { 0: whole, 1: body = "", 2: cut = "", index } of text.matchAll(PREFIXED)) {
    // Names such as sk-learn-2 and npm_config_prefix have these prefixes too.
    const isToken = cut ? /[A-Z\d]/.test(whole.slice(1)) : body.length >= 12 && /\d[a-z]|[A-Z]\w*[A-Z\d]/.test(body);
    if (isToken) yield [index, index + whole.length - cut.length];
  }
  for (const { 0: run, index } of text.matchAll(LONG_RUN)) if (isJumbled(run)) yield [index, index + run.length];
  if (where === "prose") return;
  for (const { 0: run, index } of opaqueRuns(text)) yield [index, index + run.length];
}

const MAY_HOLD_SECRET = new RegExp(`${HINT.source}|[:=…]|[\\w-]{16}`, "i");

/** The spans to hide, in no order. They may overlap. */
export function suspectsIn(text: string, where: Where): Span[] {
  if (!MAY_HOLD_SECRET.test(text)) return [];
  const grouped = [URL_USER, BEARER, PRIVATE_KEY].flatMap((pattern) =>
    [...text.matchAll(pattern)].map(({ indices }) => (indices?.[1] ?? indices?.[2]) as Span),
  );
  const certain = findSecrets(text, where).map(({ span }) => span);
  return [...grouped, ...certain, ...labelledValues(text, where), ...shapedValues(text, where)].filter(
    (span) => !isReference(text.slice(...span)),
  );
}

/** In a file of variables any value may be a secret, also in a line that is commented out. */
export function envValuesIn(text: string): Span[] {
  const assignment =
    /^[ \t#\uFEFF]{0,40}(?:export )?[\w.-]+[ \t]{0,40}=[ \t]{0,40}("(?:\\.|[^"\\]){0,20000}".*|'[^']{0,20000}'.*|.*)/dgm;
  return [...text.matchAll(assignment)].map(({ indices }) => indices?.[1] as Span);
}
