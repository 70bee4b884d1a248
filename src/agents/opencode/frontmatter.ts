import type { TextFile } from "../../files/text-file.ts";
import { frontmatterOf, parseFrontmatter } from "../../parse/frontmatter.ts";
import { ConfigNode, type Parsed } from "../../parse/node.ts";

/** A top-level value that is not quoted and has a colon in it. */
const VALUE_WITH_COLON = /^([A-Za-z_]\w*)[ \t]*:[ \t]*(?![\s"'])(?=.*:)(.*)$/gm;
/** OpenCode's YAML parser, unlike ours, lets a quoted text or a bracketed list go on at the margin. */
const MARGIN_LINE = /^(?![\w-]+:(?:\s|$)|- |#)(?=\S)/gm;
/** It also skips a tab at the start of a line, which YAML forbids. */
const LEADING_TAB = /^( *)\t[ \t]*/gm;

/** What does not parse gets a second try, with each value that holds a colon taken as text. */
export function fieldsOf(file: TextFile): Parsed {
  const source = frontmatterOf(file)?.source ?? "";
  if (source.trim() === "") return { node: new ConfigNode(new Map(), file) };
  const first = parseFrontmatter(file, source);
  if (first.node || first.fault.isOurLimit) return first;
  const repaired = parseFrontmatter(file, source.replace(VALUE_WITH_COLON, "$1: |-\n  $2"));
  if (repaired.node || repaired.fault.isOurLimit) return repaired;
  const untabbed = parseFrontmatter(file, source.replace(LEADING_TAB, "$1"));
  if (untabbed.node) return untabbed;
  const isUnclosed = /missing closing|sufficiently indented/.test((repaired.fault.complaint ?? repaired.fault).message);
  const indented = isUnclosed ? parseFrontmatter(file, source.replace(MARGIN_LINE, " ")) : first;
  return indented.node ? indented : first;
}
