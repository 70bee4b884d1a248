import { oncePer } from "../../../base/collections.ts";
import type { TextFile } from "../../../files/text-file.ts";
import { uncheckedBy } from "../../../parse/bounds.ts";
import { parseFrontmatter } from "../../../parse/frontmatter.ts";
import type { ConfigNode, SyntaxFault } from "../../../parse/node.ts";

export interface ClaudeFrontmatter {
  /** Absent where there is no frontmatter, or it is broken or no table. */
  fields?: ConfigNode;
  /** What is still wrong after the repair. */
  fault?: SyntaxFault;
  /** The YAML that gave the fields or the fault, which is the repaired copy if one was needed. It starts on line 2. */
  source?: string;
}

const OPENING = /^\uFEFF?---[^\S\n]*\n/;
const PAIR = /^([\w-]+:[ \t]+)(\S.*)$/gm;
const NEEDS_QUOTES = /^[[{*@`]|: /;
const QUOTED = /^(["']).*\1$/;

/** What stands between a first line of `---` and the next `---`, even one in the middle of a line. */
export function leadingBlock({ text }: TextFile): { source: string; bodyStart: number } | undefined {
  const start = OPENING.exec(text)?.[0].length;
  const end = start === undefined ? -1 : text.indexOf("---", start);
  return end === -1 ? undefined : { source: text.slice(start, end), bodyStart: end + "---".length };
}

/** Takes awkward top-level values as text and tab indents as spaces. Lines stay where they are. */
function repair(file: TextFile, source: string): string {
  const quoted = source.replace(PAIR, (line, key: string, written: string) => {
    const value = written.trimEnd();
    if (!NEEDS_QUOTES.test(value) || QUOTED.test(value)) return line;
    const isList = value.startsWith("[") && parseFrontmatter(file, value).node?.type === "array";
    return isList ? line : key + JSON.stringify(value);
  });
  return quoted.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
}

function parse(file: TextFile, source: string): ClaudeFrontmatter {
  const { node, fault } = parseFrontmatter(file, source, { allowDuplicateKeys: true });
  return { fields: node?.type === "object" ? node : undefined, fault, source };
}

/** A file's frontmatter as Claude Code reads it: YAML that fails is repaired once. */
export const parseClaudeFrontmatter = oncePer((file: TextFile): ClaudeFrontmatter => {
  const source = leadingBlock(file)?.source;
  if (source === undefined) return {};
  const written = parse(file, source);
  return written.fault && !written.fault.isOurLimit ? parse(file, repair(file, source)) : written;
});

/** Says so if we gave up on a file's frontmatter. */
export const uncheckedFrontmatter = oncePer((file: TextFile) => uncheckedBy(parseClaudeFrontmatter(file).fault));
