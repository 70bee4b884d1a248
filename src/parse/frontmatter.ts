import { cached, oncePer } from "../base/collections.ts";
import type { TextFile } from "../files/text-file.ts";
import { lookalikeAt } from "./lookalikes.ts";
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

/** Several agents read one file, and each trial of a remedy reads it again. */
const parsedSources = oncePer((_: TextFile) => new Map<string, Parsed>());

/** Parses a frontmatter's source, or an agent's repaired copy of it. */
export function parseFrontmatter(file: TextFile, source: string, options: YamlOptions = {}): Parsed {
  const { allowDuplicateKeys = false, stringsOnly = false } = options;
  // Few files repeat a key, so those who allow it can mostly share the others' answer.
  const strict = allowDuplicateKeys ? parseFrontmatter(file, source, { stringsOnly }) : undefined;
  if (strict?.node) return strict;
  const key = `${allowDuplicateKeys} ${stringsOnly} ${source}`;
  return cached(parsedSources(file), key, () => parseYaml(file, source, { ...options, firstLine: 2 }));
}

/** A character outside ASCII in or after a ruler, or where a key, its colon or the space after that belongs. */
const ODD_SIGN = /(?<=^(?:---[ \t]*|[\w-]*:?))\P{ASCII}/u;

/**
 * A sentence on the lookalike that hides the frontmatter or its keys although there is no YAML error,
 * such as a no-break space after a ruler or after every colon.
 */
export function hiddenSlipIn(file: TextFile): string | undefined {
  const frontmatter = frontmatterOf(file);
  if (frontmatter && parseFrontmatter(file, frontmatter.source).fault) return undefined;
  const lastLine = frontmatter?.lastLine ?? (file.line(1).includes("---") ? file.lineCount : 1);
  for (let line = 1; line <= lastLine; line++) {
    const start = file
      .line(line)
      .slice(0, 100)
      .replace(/^\uFEFF/, "");
    const slip = (frontmatter || /^(?:---|[\u2013\u2014])/.test(start)) && lookalikeAt(start, start.search(ODD_SIGN));
    if (slip) return `On line ${line}, ${slip.message}.`;
  }
  return undefined;
}
