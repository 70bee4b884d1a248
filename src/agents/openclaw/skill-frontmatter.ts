import type { Unchecked } from "../../base/limits.ts";
import { basename, dirname } from "../../files/paths.ts";
import { TextFile } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
import { frontmatterOf, parseFrontmatter } from "../../parse/frontmatter.ts";
import { JSON5, parseJson } from "../../parse/json.ts";
import type { ConfigNode, Parsed } from "../../parse/node.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import { compareVersions } from "../shared/versions.ts";
import { EARLY_RELEASE, isEarly } from "./skill-data.ts";
import type { Gate } from "./skill-gates.ts";
import { namesIn } from "./skill-settings.ts";

export interface SkillText {
  name: string;
  description: string;
  /** The line of the description. */
  line: number;
  gate: Gate;
  unchecked?: Unchecked[];
}

/** Why OpenClaw drops a skill. */
export interface SkillFault {
  because: string;
  line: number;
  remedy: Remedy;
  unchecked?: Unchecked[];
}

const FREE_TEXT = /^(description|read_when|summary):\s*(?![|>][1-9+-]*\s*$)(\S.*)$/;
const FIRST_LINE = 2;

const unquote = (text: string): string => text.trim().replace(/^(["'])(.*)\1$/, "$2");

/** Quotes a free-text value that the parser trips over, and tries again. */
function parseWithRepair(file: TextFile, lines: readonly string[]): Parsed {
  const parsed = parseFrontmatter(file, lines.join("\n"));
  if (!parsed.fault || parsed.fault.isOurLimit) return parsed;
  // Text that starts with a star is an alias with no anchor, a fault that has no position.
  const starred = lines.findIndex((line) => /^description:\s*\*/.test(line));
  const index = starred === -1 ? (parsed.fault.complaint ?? parsed.fault).at.line - FIRST_LINE : starred;
  const [, key, value] = FREE_TEXT.exec(lines[index] ?? "") ?? [];
  if (!value || (key !== "description" && !value.includes(": "))) return parsed;
  // The quoted key keeps a line from being repaired twice.
  return parseWithRepair(file, lines.with(index, `"${key}": ${JSON.stringify(unquote(value))}`));
}

/** OpenClaw makes text of every value. Where YAML finds nothing, or a structure with a colon, it takes the line. */
function textOf(node: ConfigNode | undefined): string {
  if (!node) return "";
  if (typeof node.content !== "object") return String(node.content).trim();
  const inline = node.file
    .line(node.place.line)
    .replace(/^[^:]*:/, "")
    .trim();
  return node.content === null || inline.includes(":") ? inline : JSON.stringify(node.value);
}

function gateOf(fields: ConfigNode, metadata: ConfigNode | undefined, version: string): Gate {
  const own = metadata?.get("openclaw") ?? (isEarly(version) ? undefined : metadata?.get("clawdbot"));
  const required = (kind: string): string[] => namesIn(own?.get("requires", kind));
  return {
    isManual: /^(?:true|1|yes|on)$/i.test(textOf(fields.get("disable-model-invocation"))),
    key: own?.get("skillKey")?.string,
    os: namesIn(own?.get("os")),
    primaryEnv: own?.get("primaryEnv")?.string,
    ...(own?.get("always")?.boolean !== true && {
      bins: required("bins"),
      anyBins: required("anyBins"),
      env: required("env"),
      config: required("config"),
    }),
  };
}

const dropped = (line: number, because: string, text: string): SkillFault => ({ because, line, remedy: { text } });

export function parseSkill(file: TextFile, version: string): SkillText | SkillFault {
  // We do not know which release first forgave more, so every later one is taken to.
  const isStrict = compareVersions(version, EARLY_RELEASE) <= 0;
  const frontmatter = frontmatterOf(file);
  if (!frontmatter) {
    const help = "Make --- the very first line, then give a name and a description, then another --- line.";
    return dropped(1, "it does not start with frontmatter between two --- lines", help);
  }
  if (isStrict && frontmatter.hasBom) {
    return dropped(1, "a byte order mark (BOM) hides its frontmatter", "Save the file as UTF-8 without a BOM.");
  }
  const lines = frontmatter.source.split(/\r?\n/).slice(0, -1);
  const { node: fields, fault } = isStrict ? parseFrontmatter(file, lines.join("\n")) : parseWithRepair(file, lines);
  if (!fields) {
    const help = "Correct the YAML here or just before. A value that holds a colon or brackets needs quotes.";
    const because = `its frontmatter is not valid YAML at line ${fault.at.line}`;
    return { ...dropped(fault.at.line, because, help), unchecked: uncheckedBy(fault) };
  }
  const lineOf = (key: string): number => fields.nearest(key).place.line;

  const notText = ["name", "description"].find((key) => fields.get(key)?.content && !fields.get(key)?.string);
  if (isStrict && notText) {
    return dropped(lineOf(notText), `YAML does not read its ${notText} as text`, `Put the ${notText} in quotes.`);
  }
  const read = (key: string): string => (isStrict ? (fields.get(key)?.string ?? "") : textOf(fields.get(key)));
  const description = read("description");
  if (!description.trim()) {
    return dropped(lineOf("description"), "it has no description", "Add a description that says when to use it.");
  }
  const json = textOf(fields.get("metadata"));
  const metadata = json ? parseJson(new TextFile(file.path, json), JSON5) : undefined;
  return {
    name: read("name") || basename(dirname(file.path)),
    description,
    line: lineOf("description"),
    gate: gateOf(fields, metadata?.node, version),
    unchecked: uncheckedBy(metadata?.fault),
  };
}
