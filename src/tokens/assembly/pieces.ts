// Splits UTF-8 text into the pieces within which o200k merges bytes, as the encoding's regular expression does.
import { DIGIT, LEAD, LOWER, NEWLINE, SPACE, SYMBOL, UPPER } from "./class-bits";
import { classify, widthOf } from "./classes";

const BLANK = 0x20;
const APOSTROPHE = 0x27;
const SLASH = 0x2f;
/** The bit by which a small ASCII letter differs from its capital. */
const SMALL = 0x20;

let bytes = new StaticArray<u8>(0);
let classes = new StaticArray<u8>(0);

/** Begins on a text. Its array must have room for a byte after it. */
export function startOn(text: StaticArray<u8>, length: i32): void {
  bytes = text;
  bytes[length] = 0;
  if (classes.length < text.length) classes = new StaticArray<u8>(text.length);
  classify(bytes, length, classes);
}

/** The end of the piece that starts here. */
export function endOf(start: i32): i32 {
  const kind = classes[start];
  const second = next(start);
  const afterLead = kind & LEAD ? second : start;
  const word = lowerWord(afterLead) || (afterLead > start ? lowerWord(start) : 0) || upperWord(afterLead);
  if (word) return bytes[word] === APOSTROPHE ? contraction(word) : word;
  if (kind & DIGIT) return digits(second);
  if (kind & SYMBOL) return symbols(start);
  if (bytes[start] === BLANK && classes[second] & SYMBOL) return symbols(second);
  return spaces(start, second);
}

function next(at: i32): i32 {
  return at + widthOf(bytes[at]);
}

function run(start: i32, kind: i32): i32 {
  let at = start;
  while (classes[at] & kind) at++;
  return at;
}

/** One past the last byte of this kind in the range, or 0. */
function afterLast(start: i32, end: i32, kind: i32): i32 {
  for (let at = end; at > start; at--) if (classes[at - 1] & kind) return at;
  return 0;
}

/** Any capitals, then at least one small letter. A letter with no case serves as either. */
function lowerWord(start: i32): i32 {
  const capitals = run(start, UPPER);
  const end = run(capitals, LOWER);
  return end > capitals ? end : afterLast(start, capitals, LOWER);
}

function upperWord(start: i32): i32 {
  const end = run(start, UPPER);
  return end > start ? end : 0;
}

function isLetterOf(letters: string, at: i32): bool {
  for (let index = 0; index < letters.length; index++)
    if (letters.charCodeAt(index) === (bytes[at] | SMALL)) return true;
  return false;
}

/** The end of 's, 't, 'm, 'd, 're, 've or 'll in either case, or the apostrophe's own place if it starts none. */
function contraction(apostrophe: i32): i32 {
  const first = apostrophe + 1;
  if (isLetterOf("stmd", first)) return first + 1;
  const isPair = isLetterOf("rv", first)
    ? isLetterOf("e", first + 1)
    : isLetterOf("l", first) && isLetterOf("l", first + 1);
  return isPair ? first + 2 : apostrophe;
}

function digits(second: i32): i32 {
  let end = second;
  for (let taken = 1; taken < 3 && classes[end] & DIGIT; taken++) end = next(end);
  return end;
}

function symbols(start: i32): i32 {
  let end = run(start, SYMBOL);
  while (classes[end] & NEWLINE || bytes[end] === SLASH) end++;
  return end;
}

/** Up to the last newline; or, with none, all but the space that leads the next piece. */
function spaces(start: i32, second: i32): i32 {
  let end = run(start, SPACE);
  const lineEnd = afterLast(start, end, NEWLINE);
  if (lineEnd || end === second || classes[end] === 0) return lineEnd || end;
  do end--;
  while ((bytes[end] & 0xc0) === 0x80);
  return end;
}
