import type { TextFile } from "../files/text-file.ts";
import { frontmatterOf } from "../parse/frontmatter.ts";
import { parseYaml } from "../parse/yaml.ts";
import type { Replace } from "./edit.ts";

const PAIR_OR_ITEM = /^(\s*(?:- +(?![\w-]+: )|(?:- +)?[\w-]+: +))(\S(?:.*\S)?)\s*$/;

const indentOf = (line: string): number => line.search(/\S/);

/** With the quotes that need no escapes, if there are such. */
function quoted(value: string): string {
  return /["\\]/.test(value) ? `'${value.replaceAll("'", "''")}'` : `"${value}"`;
}

/** A list, a map or an alias would mean something else as a string: `[*.ts, *.js]` is two patterns. */
function isStructure(value: string, text: string): boolean {
  const alias = /^\*([\w-]+)$/.exec(value)?.[1];
  return alias ? text.includes(`&${alias}`) : /^(?:\[[^\]]*\]?|\[.*,.*\]|\{[^}]*\}?|\{.*: .*\})$/.test(value);
}

/**
 * Quotes each one-line value of the frontmatter that is not valid YAML as it stands. A description on `commentLine`
 * is also quoted where ` #` cuts it short.
 */
export function quotingEdits(file: TextFile, commentLine?: number): Replace[] {
  const lastLine = frontmatterOf(file)?.lastLine ?? 0;
  const edits: Replace[] = [];
  let blockIndent = Number.POSITIVE_INFINITY;
  for (let number = 2; number < lastLine; number++) {
    const line = file.line(number);
    if (indentOf(line) === -1 || indentOf(line) > blockIndent) continue;
    const [, lead, value = ""] = PAIR_OR_ITEM.exec(line) ?? [];
    const runsOn = lead !== undefined && !lead.includes("- ") && indentOf(file.line(number + 1)) > indentOf(line);
    blockIndent = runsOn || /^[|>][-+\d]*$/.test(value) ? indentOf(line) : Number.POSITIVE_INFINITY;
    if (lead === undefined || blockIndent !== Number.POSITIVE_INFINITY) continue;
    const isCutShort = number === commentLine && lead.startsWith("description:") && /^[^"'].* #/.test(value);
    if (!isCutShort && !parseYaml(file, `key: ${value}`).fault) continue;
    const isProse = /^(?:description|argument-hint):/.test(lead);
    const bare = lead.startsWith("description:") ? value : value.replace(/\s+#(?:\s.*|[a-z].*)?$/i, "");
    if (!isProse && isStructure(bare, file.text)) continue;
    const start = file.offsetOf(number) + lead.length;
    edits.push({ path: file.path, span: [start, start + bare.length], text: quoted(bare) });
  }
  return edits;
}
