import type { Span, TextFile } from "../../files/text-file.ts";
import { ANY_PREFIX, FORMATS, HINT, PRIVATE_KEY } from "./formats.ts";
import { namesCredential } from "./names.ts";
import { isEnvFile, mayHoldExamples, type Where, whereOf } from "./places.ts";
import { couldBeChosen, couldBeGenerated, looksRandom } from "./values.ts";

export interface Secret {
  span: Span;
  /** With its article: "a GitHub token". */
  kind: string;
}

const SHAPES = FORMATS.map(
  ({ kind, prefix, body }) => [kind, new RegExp(`\\b${prefix}(${body})(?![A-Za-z0-9]|\\.\\.\\.|…)`, "dg")] as const,
);

const ANY_SHAPE = new RegExp(`\\b(?:${ANY_PREFIX})[\\w-]{16}`);

/** These have no shape of their own. Each pattern's group is the secret. */
const LABELLED: readonly (readonly [kind: string, pattern: RegExp])[] = [
  ["a password", /:\/\/[\w.%-]{0,64}:([^\s@/]{4,200})@(?!localhost|127\.0\.0\.1|(?:[\w-]+\.)?example\.)/dg],
  ["a credential", /--[\w-]{0,30}(?:key|secret|token|password)["']?,? {0,40}["']?([\w.~+/=][\w.~+/=-]{3,500})/dg],
  ["a bearer token", /\bBearer ([\w.~+/=-]{4,2000})/dg],
  [
    "a credential",
    /(?:api[_ -]?key|secret(?:[_-]?(?:access[_-]?)?key)?|token|passw(?:or)?d|passphrase|_pass|_pwd|密钥|密码)["'`*]{0,2} ?[:=：] ?[*\s]{0,3}["'`]?([\w.~+/=-]{4,500})/dgi,
  ],
];

/** A config's key and its whole value, quoted or not. */
const PAIR = /(?<![\w-])([\w-]{1,80})["']?[ \t]{0,40}[:=][ \t]{0,40}["']?(?:Basic )?(?=([^\s"']{8,2000}))/dg;
const PUBLIC_NAME = /public|publishable|anon|site_?key/i;

const isDrawn = (value: string): boolean => looksRandom(value) && couldBeGenerated(value);

function* candidatesIn(text: string, where: Where): Iterable<Secret> {
  for (const [kind, pattern] of ANY_SHAPE.test(text) ? SHAPES : []) {
    for (const { 1: body = "", indices } of text.matchAll(pattern)) {
      if (couldBeGenerated(body)) yield { kind, span: indices?.[0] as Span };
    }
  }
  for (const { 1: body = "", indices } of text.matchAll(PRIVATE_KEY)) {
    // A real key opens with a regular header, and is long enough to hold any word by chance.
    if (couldBeGenerated(body.slice(0, 300).slice(-64))) yield { kind: "a private key", span: indices?.[1] as Span };
  }
  for (const [kind, pattern] of LABELLED) {
    for (const { 1: value = "", indices } of text.matchAll(pattern)) {
      if (isDrawn(value) || (where === "config" && couldBeChosen(value))) yield { kind, span: indices?.[1] as Span };
    }
  }
  if (where === "prose") return;
  for (const { 1: name = "", 2: value = "", indices } of text.matchAll(PAIR)) {
    const isSecret = namesCredential(name)
      ? couldBeChosen(value)
      : /_(?:KEY|PAT)$|^[Aa]uthorization$/.test(name) && !PUBLIC_NAME.test(name) && isDrawn(value);
    if (isSecret) yield { kind: "a credential", span: indices?.[2] as Span };
  }
}

/**
 * What is near certain to be a credential, in order. In prose a labelled value counts only if it looks random.
 * In a config, where nobody writes examples, a password that a person chose counts too.
 */
export function findSecrets(text: string, where: Where = "prose"): Secret[] {
  if (!HINT.test(text)) return [];
  let end = 0;
  return [...candidatesIn(text, where)]
    .sort((a, b) => a.span[0] - b.span[0])
    .filter(({ span }) => {
      const isApart = span[0] >= end;
      end = Math.max(end, span[1]);
      return isApart;
    });
}

export function secretsIn(file: TextFile): Secret[] {
  const where = isEnvFile(file) ? "config" : whereOf(file.path);
  return findSecrets(file.text, mayHoldExamples(file.path) ? "prose" : where);
}
