// What a value's own characters say about it.

const FILLER_WORD =
  /x{5}|example|sample|your|placeholder|change.?(?:me|this|it)|replace|insert|dummy|fake|mock|redacted|abcdef|123456|qwerty|asdf|foobar|deadbeef|^\W*\$[{(A-Z_]|\{\{|^[<[%]|\.\.\.|…/i;
/** Stripe's keys that are not secret, and the UUIDs and JSON web tokens that every tutorial prints. */
const PUBLISHED = /^(?:[prs]k_test|pk_live)_|446655440000|^123e4567-|\.eyJzdWIiOiIxMjM0NTY3ODkw|^eyJ[\w-]*\.?$/;
/** What people type where any password will do. */
const STAND_IN_WORD = /secret|passw|token|key|test|demo|dev|local|default|admin|todo|here|none|needed|required|unused/i;

/** A variable in a value's place. Its name is no secret, and tells the user which of theirs is meant. */
export function isReference(value: string): boolean {
  return /^(?:\w+ )?(?:\$[A-Z_][A-Z\d_]*|\$?\{(?:env:|input:)?[\w-]+\}|\$\{\{[\w. ]+\}\})$/.test(value);
}

/** Letters and digits that take turns often, as in no word, name or version. */
export function looksRandom(value: string): boolean {
  return value.length >= 16 && (value.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0) >= 3 && !/^[./]/.test(value);
}

/** Capitals, small letters and digits in no order. Hashes and commit ids have one case, and names have words. */
export function isJumbled(run: string): boolean {
  const stretches = run.match(/[a-z]+|[A-Z]+|\d+/g)?.length ?? 0;
  return /[a-z]/.test(run) && /[A-Z]/.test(run) && /\d/.test(run) && stretches > 0.4 * run.length && !isWordy(run);
}

/** The long random runs in a text: a secret under a name that does not say so, or in a URL's path. */
export function opaqueRuns(text: string): RegExpExecArray[] {
  return [...text.matchAll(/[\w+-]{20,}/g)].filter(([run]) => (run.match(/\d[a-z]/gi)?.length ?? 0) >= 3);
}

/** Over half of it, after a prefix such as `sk_live_`, is sequences or repeats: abc123, a1b2c3, 987654, 0000. */
function isPatterned(value: string): boolean {
  const text = value
    .slice(0, 200)
    .toLowerCase()
    .replace(/^(?:[a-z]+[_-]){1,3}|[\W_]/g, "");
  const regular = new Set<number>();
  for (let at = 0; at < text.length - 2; at++) {
    for (const stride of [1, 2]) {
      const places = [at, at + stride, at + 2 * stride];
      const [a = 0, b = 0, c = 0] = places.map((place) => text.charCodeAt(place));
      const isRepeat = stride === 1 && text.indexOf(text.slice(at, at + 3)) < at;
      if (isRepeat || (b - a === c - b && Math.abs(b - a) <= 1)) for (const place of places) regular.add(place);
    }
  }
  return regular.size > text.length / 2;
}

/** Most of it can be pronounced. */
function isWordy(value: string): boolean {
  const isWord = (run: string): boolean =>
    run.replace(/[^aeiouy]/gi, "").length >= run.length / (/[a-z]/.test(run) ? 4 : 2.7) &&
    !/[^aeiouy]{4}|[jq][^aeiou]/i.test(run);
  const words = value.match(/[A-Z]?[a-z]{2,}|[A-Z]{3,}(?![a-z])/g)?.filter(isWord) ?? [];
  return words.join("").length > 0.65 * value.replace(/[\W_]/g, "").length;
}

function isFiller(value: string): boolean {
  return FILLER_WORD.test(value) || PUBLISHED.test(value) || new Set(value).size <= 5 || isPatterned(value);
}

/** Whether a machine could have drawn this, as opposed to someone who was writing an example. */
export function couldBeGenerated(value: string): boolean {
  return !isFiller(value) && !isWordy(value);
}

/** Whether someone could have chosen this as a real password. A word, a name, a path or a version is none. */
export function couldBeChosen(value: string): boolean {
  const isSomethingElse = /^(?:[\p{L}_.]+|[A-Z\d_]+|[\^~v]?[\d.]+(?:-\w[\w.]*)?)$|^[./~]|^[a-z]+:|\s/u.test(value);
  return value.length >= 8 && !isSomethingElse && !STAND_IN_WORD.test(value) && !isFiller(value);
}
