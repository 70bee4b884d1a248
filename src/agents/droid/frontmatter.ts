import { oncePer } from "../../base/collections.ts";
import type { Unchecked } from "../../base/limits.ts";
import type { TextFile } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
import { frontmatterOf, parseFrontmatter } from "../../parse/frontmatter.ts";
import type { FieldType } from "./data.ts";

export interface Fields {
  values: ReadonlyMap<string, { value: unknown; line: number }>;
  body: string;
  /** Set where the YAML did not parse, so that the lines were read one by one. */
  yamlFault?: { line: number; message: string };
  unchecked: Unchecked[];
}

/** What is lost, and how to mend it. */
export interface Fault {
  because: string;
  line: number;
  advice: string;
}

const unquoted = (text: string): string => text.replace(/^(["'])(.*)\1$/, "$2");

function lenientValue(text: string): unknown {
  try {
    return /^(?:[[{]|true$|false$)/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** Droid's second try takes every line with a colon for a top-level key, however far it is indented. */
function readLines(source: string): Fields["values"] {
  return new Map(
    source.split("\n").flatMap((line, index) => {
      const colon = line.indexOf(":");
      if (colon === -1 || line.trimStart().startsWith("#")) return [];
      const value = lenientValue(unquoted(line.slice(colon + 1).trim()));
      return [[line.slice(0, colon).trim(), { value, line: index + 2 }] as const];
    }),
  );
}

export const fieldsOf = oncePer((file: TextFile): Fields => {
  const frontmatter = /^---\r?\n/.test(file.text) ? frontmatterOf(file) : undefined;
  if (!frontmatter) return { values: new Map(), body: file.text, unchecked: [] };
  const body = file.text.slice(frontmatter.bodyStart);
  const { node, fault } = parseFrontmatter(file, frontmatter.source);
  if (fault) {
    const yamlFault = { line: fault.at.line, message: fault.message };
    return { values: readLines(frontmatter.source), body, yamlFault, unchecked: uncheckedBy(fault) };
  }
  const values = new Map(node.entries.map(([key, { value, place }]) => [key, { value, line: place.line }]));
  return { values, body, unchecked: [] };
});

export function textAt({ values }: Fields, key: string): string | undefined {
  const value = values.get(key)?.value;
  return typeof value === "string" ? value : undefined;
}

const HOLDS: Record<FieldType, (value: unknown) => boolean> = {
  text: (value) => typeof value === "string",
  "text or a list": (value) => [value].flat().every((item) => typeof item === "string"),
  "true or false": (value) => typeof value === "boolean",
  "a table": (value) => typeof value === "object" && value !== null && !Array.isArray(value),
};

/** Why Droid uses none of the frontmatter. */
export function frontmatterFault(file: TextFile, types: Readonly<Record<string, FieldType>>): Fault | undefined {
  if (/^\uFEFF---/.test(file.text)) {
    const advice = "Save the file as UTF-8 without a byte order mark.";
    return { because: "a byte order mark (BOM) hides its frontmatter", line: 1, advice };
  }
  const { values, yamlFault } = fieldsOf(file);
  for (const [key, type] of Object.entries(types)) {
    const field = values.get(key);
    if (!field || HOLDS[type](field.value)) continue;
    if (!yamlFault) return { because: `its ${key} is not ${type}`, line: field.line, advice: `Make it ${type}.` };
    const advice = 'Correct the YAML. A value that holds ": " needs quotes.';
    return { because: `its frontmatter is not valid YAML (${yamlFault.message})`, line: yamlFault.line, advice };
  }
  return undefined;
}
