// Most frontmatter uses a small part of YAML. The library takes half a millisecond for each file, so that part is read
// here. Whatever is outside it, and so every fault, is left to the library.
import { indentOf, type TextFile } from "../files/text-file.ts";
import { ConfigNode, type KeyPath, type NodeContent, type Scalar } from "./node.ts";

/** A tab, a control code, a lone CR, a BOM or a line separator. */
const ODD_CHARACTER = /[^\r\n -~\xA1-\u2027\u202A-\uFEFE\uFF00-\uFFFD]|\r(?!\n)/;
const PAIR = /^( *)([A-Za-z][\w-]{0,99}):(?: +(.*))?$/;
const ITEM = /^( *- +)(.*)$/;
const NOT_PLAIN = /: |:$| #| $|^(?:true|false|null)$/i;
const FLOW_LIST = /^\[(?:(?:[\w./-]+|"[^"\\,]*")(?:, ?(?!\])|(?=\])))*\]$/;
const DEEPEST = 4;

/** Text that holds nothing which YAML gives a meaning, a simply quoted one, a switch or a small number. */
function scalarOf(written: string, stringsOnly: boolean): Scalar | undefined {
  if (/^[A-Za-z\u4E00-\u9FFF]/.test(written) && !NOT_PLAIN.test(written)) return written;
  if (/^(?:"[^"\\]*(?:\\["\\][^"\\]*)*"|'[^']*')$/.test(written))
    return written.startsWith("'") ? written.slice(1, -1) : JSON.parse(written);
  if (/^(?:true|false|[1-9]\d{0,8})$/.test(written)) return stringsOnly ? written : JSON.parse(written);
  return /^\d+\.\d+\.\d+$/.test(written) ? written : undefined;
}

/** Each method gives undefined for what it does not know. */
class Reader {
  readonly #file: TextFile;
  readonly #lines: readonly string[];
  readonly #firstLine: number;
  readonly #stringsOnly: boolean;
  #next = 0;

  constructor(file: TextFile, source: string, firstLine: number, stringsOnly: boolean) {
    this.#file = file;
    this.#lines = source.split(/\r?\n/);
    this.#firstLine = firstLine;
    this.#stringsOnly = stringsOnly;
  }

  document(): ConfigNode | undefined {
    if (this.#peek() === undefined) return undefined;
    const offset = this.#offsetAt(0);
    const pairs = this.#table(0, []);
    return pairs && new ConfigNode(pairs, this.#file, [], offset);
  }

  /** The next line that is neither empty nor a comment. */
  #peek(): string | undefined {
    while (this.#lines[this.#next] === "" || this.#lines[this.#next]?.startsWith("#")) this.#next++;
    return this.#lines[this.#next];
  }

  #offsetAt(column: number): number {
    return this.#file.offsetIn(this.#firstLine + this.#next, column);
  }

  #table(indent: number, path: KeyPath): Map<string, ConfigNode> | undefined {
    const pairs = new Map<string, ConfigNode>();
    for (let line = this.#peek(); line !== undefined && indentOf(line) >= indent; line = this.#peek()) {
      const [, spaces, key, written = ""] = PAIR.exec(line) ?? [];
      if (!key || spaces?.length !== indent || NOT_PLAIN.test(key) || pairs.has(key)) return undefined;
      const [below, offset] = [[...path, key], this.#offsetAt(indent)];
      const content = this.#value(written, line.length - written.length, indent, below);
      if (content === undefined) return undefined;
      pairs.set(key, new ConfigNode(content, this.#file, below, offset));
    }
    return pairs;
  }

  /** Starts on the line of the key. */
  #value(written: string, column: number, indent: number, path: KeyPath): NodeContent | undefined {
    const flowList = FLOW_LIST.test(written) ? this.#flowList(written, column, path) : undefined;
    this.#next++;
    if (/^[|>]-?$/.test(written)) return this.#blockText(written, indent);
    if (written !== "") return flowList ?? scalarOf(written, this.#stringsOnly);
    const first = this.#peek() ?? "";
    if (ITEM.test(first)) return indentOf(first) >= indent ? this.#list(indentOf(first), path) : undefined;
    return indentOf(first) > indent && path.length < DEEPEST ? this.#table(indentOf(first), path) : undefined;
  }

  #item(written: string, column: number, path: KeyPath): ConfigNode | undefined {
    const value = scalarOf(written, this.#stringsOnly);
    return value === undefined ? undefined : new ConfigNode(value, this.#file, path, this.#offsetAt(column));
  }

  #flowList(written: string, column: number, path: KeyPath): ConfigNode[] | undefined {
    const items = Array.from(written.matchAll(/[\w./-]+|"[^"]*"/g), ({ 0: item, index }, position) =>
      this.#item(item, column + index, [...path, position]),
    );
    return items.every((item) => item !== undefined) ? items : undefined;
  }

  #list(indent: number, path: KeyPath): ConfigNode[] | undefined {
    const items: ConfigNode[] = [];
    for (let line = this.#peek(); line !== undefined && indentOf(line) === indent; line = this.#peek()) {
      const [, marker, written = ""] = ITEM.exec(line) ?? [];
      if (!marker) break;
      const item = this.#item(written, marker.length, [...path, items.length]);
      if (!item) return undefined;
      items.push(item);
      this.#next++;
    }
    return items;
  }

  /** Lines of one indent, with no blank line among them. */
  #blockText(header: string, indent: number): string | undefined {
    const own = indentOf(this.#lines[this.#next] ?? "");
    const lines: string[] = [];
    for (
      let line = this.#lines[this.#next];
      line?.startsWith(" ".repeat(indent + 1));
      line = this.#lines[++this.#next]
    ) {
      if (indentOf(line) !== own || line.length === own) return undefined;
      lines.push(line.slice(own));
    }
    if (lines.length === 0) return undefined;
    return lines.join(header.startsWith("|") ? "\n" : " ") + (header.endsWith("-") ? "" : "\n");
  }
}

/** A table of simple values, lists and tables. Undefined for any other YAML. */
export function parsePlainYaml(
  file: TextFile,
  source: string,
  firstLine: number,
  stringsOnly: boolean,
): ConfigNode | undefined {
  return ODD_CHARACTER.test(source) ? undefined : new Reader(file, source, firstLine, stringsOnly).document();
}
