import { oncePer } from "../base/collections.ts";
import type { TextFile } from "../files/text-file.ts";
import type { Parsed } from "./node.ts";
import { parseYaml, type YamlOptions } from "./yaml.ts";

export interface Frontmatter {
  /** The text between the two rulers, with its last line end. It starts on line 2. */
  source: string;
  /** Some agents do not see frontmatter behind a byte order mark. */
  hasBom: boolean;
  /** The line of the closing ruler. */
  lastLine: number;
  /** The offset of the first line after it. */
  bodyStart: number;
}

const RULER = /^---[ \t]*$/;

/** The block between a `---` on the first line and the next one. */
export const frontmatterOf = oncePer((file: TextFile): Frontmatter | undefined => {
  const hasBom = file.text.startsWith("\uFEFF");
  if (!RULER.test(file.line(1).slice(Number(hasBom)))) return undefined;
  for (let line = 2; line <= file.lineCount; line++) {
    if (!RULER.test(file.line(line))) continue;
    const source = file.text.slice(file.offsetOf(2), file.offsetOf(line));
    return { source, hasBom, lastLine: line, bodyStart: file.offsetOf(line + 1) };
  }
  return undefined;
});

/** The text after any frontmatter. */
export function bodyOf(file: TextFile): string {
  return file.text.slice(frontmatterOf(file)?.bodyStart ?? 0);
}

/** Parses a frontmatter's source, or an agent's repaired copy of it. */
export function parseFrontmatter(file: TextFile, source: string, options?: YamlOptions): Parsed {
  return parseYaml(file, source, { ...options, firstLine: 2 });
}
