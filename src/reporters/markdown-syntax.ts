import { maxBy, unique } from "../base/collections.ts";
import { count } from "../base/words.ts";
import { encodePath, isInRepository } from "./places.ts";
import { printable } from "./terminal.ts";

/** A span that a message marks as code, or else a word less the punctuation around it. */
const WORD = /`([^`]+)`|[^\s("'](?:\S*[^\s)"',.:;!?])?/g;
/** Anything but letters, digits and harmless punctuation; a file's name; what GitHub links all the same. */
const ACTIVE = /[^\p{L}\p{M}\p{N}\p{Pd}"'(),.;!?%+=…、。，]|\.[a-z]{2}|www\.|gh-\d|[\da-f]{7}/iu;
const HARMLESS = /^(?:\$[\d,.]+|:)$/;

/** A code span, the one place where GitHub makes no link, mention or emoji of anything. */
export function code(raw: string): string {
  const content = printable(raw);
  const fence = `${maxBy(content.match(/`+/g) ?? [], ({ length }) => length) ?? ""}\``;
  return fence.length > 1 ? `${fence} ${content} ${fence}` : `${fence}${content}${fence}`;
}

/** Stands for a name while a sentence is cut into words. No printable text holds it. */
const STAND_IN = /\0(\d+)\0/g;

/**
 * Makes a sentence inert, for any place but the start of a line. A backslash would not stop a mention, so code does.
 * A space in the name of a file or folder along one of `paths` does not end a word.
 */
export function text(raw: string, paths: readonly (string | undefined)[] = []): string {
  const names = unique(paths.flatMap((path) => (path?.includes(" ") ? printable(path).split("/") : [])))
    .filter((name) => /\S +\S/.test(name))
    .sort((a, b) => b.length - a.length);
  const joined = names.reduce((sentence, name, index) => sentence.replaceAll(name, `\0${index}\0`), printable(raw));
  return joined.replace(WORD, (word, marked: string | undefined, at: number, whole: string) => {
    if (marked === undefined && (HARMLESS.test(word) || !ACTIVE.test(word))) return word;
    const content = (marked ?? word).replace(STAND_IN, (_, index) => names[index] ?? "");
    // Two spans that touch would read as one fence.
    return `${whole[at - 1] === "`" ? " " : ""}${code(content)}`;
  });
}

/** A path, as a link where there is a prefix for one. */
export function place(fileUrl: string | undefined, path: string, line?: number): string {
  const label = code(line ? `${path}:${line}` : path);
  if (!fileUrl || !isInRepository(path)) return label;
  // GitHub shows a Markdown file's lines only in the plain view.
  return `[${label}](${fileUrl.replace(/\/?$/, "/")}${encodePath(path)}${line ? `?plain=1#L${line}` : ""})`;
}

/** The first row is the head. `right` has the indexes of the columns that hold numbers. */
export function table([head = [], ...rows]: readonly string[][], right: readonly number[] = []): string {
  // Renderers disagree on a backslash before an escaped bar, so a space parts them.
  const cell = (content: string): string => content.replaceAll("\\|", "\\ |").replaceAll("|", "\\|");
  const rule = head.map((_, index) => (right.includes(index) ? "--:" : "---"));
  return [head, rule, ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`).join("\n");
}

/** `summary` is HTML, so it must hold nothing of the user's. */
export function folded(summary: string, body: string): string {
  return `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

const OPEN_ROWS = 10;

/** A table whose later rows are folded. Those past `most` are only counted. */
export function longTable([head = [], ...rows]: readonly string[][], right: readonly number[], most: number): string[] {
  const [open, rest] = [rows.slice(0, Math.min(OPEN_ROWS, most)), rows.slice(OPEN_ROWS, most)];
  return [
    table([head, ...open], right),
    ...(rest.length ? [folded(count(rest.length, "more row"), table([head, ...rest], right))] : []),
    ...(rows.length > most ? [`_The table leaves out ${count(rows.length - most, "more row")}._`] : []),
  ];
}
