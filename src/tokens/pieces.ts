// Splits UTF-8 text into the pieces within which o200k merges bytes. This does the work of the encoding's
// regular expression, which takes longer to compile than a small repository takes to count.

const UPPER = 1;
const LOWER = 2;
const DIGIT = 4;
const SPACE = 8;
const NEWLINE = 16;
const SYMBOL = 32;
/** May stand before a word, in the same piece. */
const LEAD = 64;

function asciiClass(code: number): number {
  if (code >= 97 && code <= 122) return LOWER;
  if (code >= 65 && code <= 90) return UPPER;
  if (code >= 48 && code <= 57) return DIGIT;
  if (code === 10 || code === 13) return SPACE | NEWLINE;
  return code === 32 || (code >= 9 && code <= 12) ? SPACE | LEAD : SYMBOL | LEAD;
}

function unicodeClass(character: string): number {
  if (/\s/.test(character)) return SPACE | LEAD;
  if (!/[\p{L}\p{M}\p{N}]/u.test(character)) return SYMBOL | LEAD;
  if (/[\p{Lo}\p{Lm}]/u.test(character)) return UPPER | LOWER;
  if (/\p{Ll}/u.test(character)) return LOWER;
  if (/\p{M}/u.test(character)) return UPPER | LOWER | SYMBOL | LEAD;
  return /\p{N}/u.test(character) ? DIGIT : UPPER;
}

const ASCII_CLASSES = Uint8Array.from({ length: 128 }, (_, code) => asciiClass(code));
const unicodeClasses = new Uint8Array(0x110000);

function widthOf(lead: number): number {
  if (lead < 0x80) return 1;
  return lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

/** The class of each byte's character, and a 0 after the last, which ends every run. */
function classify(bytes: Uint8Array): Uint8Array {
  const classes = new Uint8Array(bytes.length + 1);
  for (let at = 0; at < bytes.length; ) {
    const lead = bytes[at] as number;
    if (lead < 0x80) {
      classes[at++] = ASCII_CLASSES[lead] as number;
      continue;
    }
    const end = at + widthOf(lead);
    let point = lead & (0x7f >> (end - at));
    for (let next = at + 1; next < end; next++) point = (point << 6) | ((bytes[next] as number) & 0x3f);
    unicodeClasses[point] ||= unicodeClass(String.fromCodePoint(point));
    while (at < end) classes[at++] = unicodeClasses[point] as number;
  }
  return classes;
}

export class Pieces {
  readonly #bytes: Uint8Array;
  readonly #classes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#classes = classify(bytes);
  }

  /** The end of the piece that starts here. */
  endOf(start: number): number {
    // Most pieces are a plain small word, perhaps after a space.
    const bytes = this.#bytes;
    const first = bytes[start] === 0x20 ? start + 1 : start;
    let end = first;
    let code = 0;
    while (end < bytes.length) {
      code = bytes[end] as number;
      if (code < 97 || code > 122) break;
      end++;
    }
    return end > first && code < 0x80 && code !== 0x27 ? end : this.#endOfAny(start);
  }

  #endOfAny(start: number): number {
    const kind = this.#classes[start] as number;
    const second = this.#next(start);
    const afterLead = kind & LEAD ? second : start;
    const word =
      this.#lowerWord(afterLead) || (afterLead > start && this.#lowerWord(start)) || this.#upperWord(afterLead);
    if (word) return this.#bytes[word] === 0x27 ? this.#contraction(word) : word;
    if (kind & DIGIT) return this.#digits(second);
    if (kind & SYMBOL) return this.#symbols(start);
    if (this.#bytes[start] === 0x20 && (this.#classes[second] as number) & SYMBOL) return this.#symbols(second);
    return this.#spaces(start, second);
  }

  #next(at: number): number {
    return at + widthOf(this.#bytes[at] as number);
  }

  #run(start: number, kind: number): number {
    const classes = this.#classes;
    let at = start;
    while ((classes[at] as number) & kind) at++;
    return at;
  }

  /** One past the last byte of this kind in the range, or 0. */
  #afterLast(start: number, end: number, kind: number): number {
    for (let at = end; at > start; at--) if ((this.#classes[at - 1] as number) & kind) return at;
    return 0;
  }

  /** Any capitals, then at least one small letter. A letter with no case serves as either. */
  #lowerWord(start: number): number {
    const capitals = this.#run(start, UPPER);
    const end = this.#run(capitals, LOWER);
    return end > capitals ? end : this.#afterLast(start, capitals, LOWER);
  }

  #upperWord(start: number): number {
    const end = this.#run(start, UPPER);
    return end > start ? end : 0;
  }

  #contraction(apostrophe: number): number {
    const next = String.fromCharCode(...this.#bytes.subarray(apostrophe + 1, apostrophe + 3));
    const suffix = /^(?:[stmd]|re|ve|ll)/i.exec(next)?.[0];
    return suffix ? apostrophe + 1 + suffix.length : apostrophe;
  }

  #digits(second: number): number {
    let end = second;
    for (let taken = 1; taken < 3 && (this.#classes[end] as number) & DIGIT; taken++) end = this.#next(end);
    return end;
  }

  #symbols(start: number): number {
    let end = this.#run(start, SYMBOL);
    while ((this.#classes[end] as number) & NEWLINE || this.#bytes[end] === 0x2f) end++;
    return end;
  }

  /** Up to the last newline; or, with none, all but the space that leads the next piece. */
  #spaces(start: number, second: number): number {
    let end = this.#run(start, SPACE);
    const lineEnd = this.#afterLast(start, end, NEWLINE);
    if (lineEnd || end === second || end === this.#bytes.length) return lineEnd || end;
    do end--;
    while (((this.#bytes[end] as number) & 0xc0) === 0x80);
    return end;
  }
}
