import { isUtf8 } from "node:buffer";

/** A position in a file. Lines and columns start at 1, and columns count UTF-16 units. */
export interface Place {
  path: string;
  line: number;
  column: number;
}

/** Offsets into a file's text: the first unit, and one past the last. */
export type Span = readonly [start: number, end: number];

/** The first and last line of a run. */
export type LineRange = [first: number, last: number];

/** The spaces that a line starts with. */
export const indentOf = (line: string): number => line.search(/[^ ]|$/);

export function topOf(path: string): Place {
  return { path, line: 1, column: 1 };
}

/** A file's bytes, and their UTF-8 text with any BOM and CR left in, since agents charge for those. */
export class TextFile {
  readonly path: string;
  readonly bytes: Buffer;
  readonly text: string;
  /** If not, the text has U+FFFD in place of each sequence of bytes that is not valid. */
  readonly isUtf8: boolean;
  #lineStarts: number[] | undefined;

  constructor(path: string, content: Buffer | string) {
    this.path = path;
    this.bytes = typeof content === "string" ? Buffer.from(content) : content;
    this.text = content.toString();
    this.isUtf8 = isUtf8(this.bytes);
  }

  /** Known by its byte order mark. The text of such a file is garbage. */
  get isUtf16(): boolean {
    const [first, second] = this.bytes;
    return (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
  }

  get #starts(): number[] {
    if (!this.#lineStarts) {
      this.#lineStarts = [0];
      for (let at = this.text.indexOf("\n"); at !== -1; at = this.text.indexOf("\n", at + 1)) {
        this.#lineStarts.push(at + 1);
      }
    }
    return this.#lineStarts;
  }

  /** A final newline ends the last line; it does not open another. */
  get lineCount(): number {
    return this.#starts.length - Number(this.#starts.at(-1) === this.text.length);
  }

  /** Where a line starts; the end of the text for a line past the last. */
  offsetOf(line: number): number {
    return this.#starts[line - 1] ?? this.text.length;
  }

  /** The offset so many units into a line. One past its end, as from an agent's repaired copy, stays on the line. */
  offsetIn(line: number, units: number): number {
    const start = this.offsetOf(line);
    return Math.max(start, Math.min(start + units, this.offsetOf(line + 1) - 1));
  }

  /** A line's text without its line end. */
  line(line: number): string {
    const { text } = this;
    const starts = this.#starts;
    const start = starts[line - 1] ?? text.length;
    const next = starts[line];
    return text.slice(start, next === undefined ? next : Math.max(start, next - (text[next - 2] === "\r" ? 2 : 1)));
  }

  placeAt(offset: number): Place {
    const starts = this.#starts;
    let low = 1;
    for (let high = starts.length; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle - 1] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return { path: this.path, line: low, column: offset - this.offsetOf(low) + 1 };
  }
}
