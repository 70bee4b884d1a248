import { oncePer } from "../../../base/collections.ts";
import type { TextFile } from "../../../files/text-file.ts";
import { frontmatterOf, parseFrontmatter } from "../../../parse/frontmatter.ts";
import type { ConfigNode, SyntaxFault } from "../../../parse/node.ts";

export interface ClaudeFrontmatter {
  /** Absent where there is no frontmatter, or it is broken or no table. */
  fields?: ConfigNode;
  /** What is still wrong after the repair. */
  fault?: SyntaxFault;
  /** The YAML that gave the fields or the fault, which is the repaired copy if one was needed. It starts on line 2. */
  source?: string;
}

const PAIR = /^([\w-]+:[ \t]+)(\S.*)$/gm;
const NEEDS_QUOTES = /^[[{*@`]|: /;
const QUOTED = /^(["']).*\1$/;

/** Takes awkward top-level values as text and tab indents as spaces. Lines stay where they are. */
function repair(source: string): string {
  const quoted = source.replace(PAIR, (line, key: string, written: string) => {
    const value = written.trimEnd();
    return NEEDS_QUOTES.test(value) && !QUOTED.test(value) ? key + JSON.stringify(value) : line;
  });
  return quoted.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
}

function parse(file: TextFile, source: string): ClaudeFrontmatter {
  const { node, fault } = parseFrontmatter(file, source, { allowDuplicateKeys: true });
  return { fields: node?.type === "object" ? node : undefined, fault, source };
}

/** A file's frontmatter as Claude Code reads it: YAML that fails is repaired once. */
export const parseClaudeFrontmatter = oncePer((file: TextFile): ClaudeFrontmatter => {
  const source = frontmatterOf(file)?.source;
  if (source === undefined) return {};
  const written = parse(file, source);
  return written.fault ? parse(file, repair(source)) : written;
});
