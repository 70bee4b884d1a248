import { bufferPool } from "./buffers.ts";

const [NEWLINE, QUOTE, BACKSLASH, LETTER_U] = [0x0a, 0x22, 0x5c, 0x75];

/** A line that grows past this has its long strings cut, which leaves every count and name in it. */
const LONG_LINE = 4 * 2 ** 20;
const KEPT_OF_STRING = 1024;
const LONGEST_LINE = 32 * 2 ** 20;

const lineBuffers = bufferPool(2 ** 20);

/** Cuts the strings in the start of a JSON text, in place, and gives the new length. More text may follow. */
function cutStrings(bytes: Buffer, length: number): number {
  let [from, to, stringStart] = [0, 0, -1];
  while (from < length) {
    const byte = bytes[from] as number;
    const width = byte !== BACKSLASH ? 1 : bytes[from + 1] === LETTER_U ? 6 : 2;
    if (from + width > length) break;
    if (byte === QUOTE) stringStart = stringStart === -1 ? to : -1;
    if (stringStart !== -1 && to - stringStart > KEPT_OF_STRING) from += width;
    else for (const end = from + width; from < end; ) bytes[to++] = bytes[from++] as number;
  }
  return to + bytes.copy(bytes, to, from, length);
}

/** The bytes are only lent. They are absent for a line that is too long even with its strings cut. */
export type OnLine = (bytes: Buffer | undefined, start: number, end: number) => void;

/** Turns pieces of JSON text into lines, in bounded memory. */
export class LineSplitter {
  readonly #onLine: OnLine;
  #pending = lineBuffers.take();
  #length = 0;
  #cutAt = LONG_LINE;
  #isTooLong = false;

  constructor(onLine: OnLine) {
    this.#onLine = onLine;
  }

  push(piece: Buffer): void {
    let start = 0;
    for (let end = piece.indexOf(NEWLINE); end !== -1; end = piece.indexOf(NEWLINE, start)) {
      if (this.#length === 0 && !this.#isTooLong) this.#onLine(piece, start, end);
      else {
        this.extend(piece.subarray(start, end));
        this.endLine();
      }
      start = end + 1;
    }
    this.extend(piece.subarray(start));
  }

  /** Adds to the current line, whatever the piece holds. */
  extend(piece: Buffer): void {
    if (this.#isTooLong) return;
    const needed = this.#length + piece.length;
    if (needed > this.#pending.length) {
      const larger = Buffer.allocUnsafe(2 * needed);
      this.#pending.copy(larger, 0, 0, this.#length);
      this.#pending = larger;
    }
    this.#length += piece.copy(this.#pending, this.#length);
    if (this.#length < this.#cutAt) return;
    this.#length = cutStrings(this.#pending, this.#length);
    this.#cutAt = this.#length + LONG_LINE;
    this.#isTooLong = this.#length > LONGEST_LINE;
  }

  /** It must not be used afterwards. */
  close(): void {
    lineBuffers.giveBack(this.#pending);
  }

  endLine(): void {
    this.#onLine(this.#isTooLong ? undefined : this.#pending, 0, this.#length);
    [this.#length, this.#cutAt, this.#isTooLong] = [0, LONG_LINE, false];
  }
}
