import { isUtf8 } from "node:buffer";
import { oncePer } from "../../base/collections.ts";
import type { TextFile } from "../../files/text-file.ts";
import { parseFrontmatter } from "../../parse/frontmatter.ts";
import type { ConfigNode, SyntaxFault } from "../../parse/node.ts";
import { parseYaml } from "../../parse/yaml.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import { SKILL_LIMITS } from "./data.ts";

export interface SkillText {
  /** Empty where the folder's name stands in. */
  name: string;
  description: string;
  line: number;
}

/** Why Codex drops a skill. */
export type Drop = Pick<PassedOver, "because" | "line" | "remedy"> & { fault?: SyntaxFault };

const drop = (because: string, text: string, line?: number): Drop => ({ because, line, remedy: { text } });

const collapse = (text: string): string => text.replace(/\p{White_Space}+/gu, " ").replace(/^ | $/g, "");

/** Codex's rulers may be indented, so one inside a block of text ends the frontmatter too. */
function frontmatterLines(file: TextFile): string[] | undefined {
  if (file.line(1).trim() !== "---") return undefined;
  const lines: string[] = [];
  for (let line = 2; line <= file.lineCount; line++) {
    if (file.line(line).trim() === "---") return lines;
    lines.push(file.line(line));
  }
  return undefined;
}

/** Codex's second try: it quotes one-line values that hold ": " or only look like a list or table. */
function repair(file: TextFile, lines: readonly string[]): string[] {
  let blockIndent = Infinity;
  return lines.map((line) => {
    const indent = line.search(/\S/);
    if (indent === -1 || indent > blockIndent) return line;
    const [, key, rest = ""] = /^(\s*[^\s:][^:]*:\s+)(.*)$/.exec(line) ?? [];
    const value = rest.replace(/(?:^|\s)#.*/, "").trimEnd();
    blockIndent = /^[|>]/.test(value) ? indent : Infinity;
    if (/^["'|>]/.test(value)) return line;
    const isProse = /:\s/.test(value) || (/^[[{@`]/.test(value) && parseYaml(file, value).fault);
    return isProse ? key + JSON.stringify(value) : line;
  });
}

/** Codex's parser lets a quoted value go on in the first column, which the YAML standard does not. */
function indentQuoted(source: string): string {
  return source.replace(/^[\w-]+: +(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')/gms, (pair) => pair.replaceAll("\n", "\n "));
}

/** The fields, or what is wrong with them. Any scalar counts as text, and only keys that Codex reads are checked. */
function readFields(file: TextFile, lines: readonly string[]): SkillText | Drop {
  const options = { stringsOnly: true, allowDuplicateKeys: true };
  const { node: fields, fault } = parseFrontmatter(file, indentQuoted(lines.join("\n")), options);
  if (fault) {
    const advice = `Quote the value, or correct it: ${fault.message}.`;
    return { ...drop("its frontmatter is not valid YAML", advice, fault.at.line), fault };
  }
  const repeated = ["name", "description", "metadata"].find(
    (key) => lines.filter((line) => line.startsWith(`${key}:`)).length > 1,
  );
  if (repeated) return drop(`its frontmatter sets ${repeated} twice`, "Keep one of the two.");

  const field = (...key: string[]): ConfigNode | undefined => {
    const node = fields.get(...key);
    const isNull = node && /^(?:~|null|Null|NULL|)$/.test(String(node.content));
    return isNull && !/["']/.test(file.line(node.place.line)) ? undefined : node;
  };
  const metadata = field("metadata");
  if (metadata && metadata.type !== "object")
    return drop("its metadata is not a table of keys and values", "Write it as key: value pairs.", metadata.place.line);
  const [name, description] = [field("name"), field("description")];
  const notText = [name, description, field("metadata", "short-description")].find(
    (node) => node && node.type !== "string",
  );
  if (notText)
    return drop(`its ${notText.key.at(-1)} is a list or table, not text`, "Quote the value.", notText.place.line);
  return {
    name: collapse(name?.string ?? ""),
    description: collapse(description?.string ?? ""),
    line: description?.place.line ?? 1,
  };
}

/** The skill's text, or why Codex drops it. */
export const parseSkill = oncePer((file: TextFile): SkillText | Drop => {
  if (!isUtf8(file.bytes)) return drop("it is not valid UTF-8", "Save it as UTF-8 without a BOM.");
  const lines = frontmatterLines(file);
  if (!lines) return drop("it has no frontmatter", "Start the file with ---, a name, a description and --- again.");
  if (file.text.startsWith("\uFEFF"))
    return drop("a byte order mark (BOM) hides its frontmatter", "Save it as UTF-8 without a BOM.");
  const asWritten = readFields(file, lines);
  const skill =
    "because" in asWritten && !asWritten.fault?.isOurLimit ? readFields(file, repair(file, lines)) : asWritten;
  if ("because" in skill) return skill;
  if (!skill.description) return drop("it has no description", "Add one that says when to use the skill.");
  const { nameLength } = SKILL_LIMITS;
  return [...skill.name].length > nameLength
    ? drop(`its name is over ${nameLength} characters`, "Shorten the name.")
    : skill;
});
