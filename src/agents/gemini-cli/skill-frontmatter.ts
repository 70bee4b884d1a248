import { oncePer } from "../../base/collections.ts";
import type { TextFile } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
import { frontmatterOf, parseFrontmatter } from "../../parse/frontmatter.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Loaded } from "../shared/loaded.ts";

/** What a listing shows of a skill or subagent. */
export interface Card extends Pick<Loaded, "unchecked"> {
  name: string;
  description: string;
  /** The line of the description. */
  line: number;
}

export function invalid({ path }: TextFile, because: string, fix: string, line = 1): Loaded {
  return { passedOver: [{ path, reason: "invalid", because, line, remedy: { text: fix } }] };
}

export function noFrontmatter(file: TextFile): Loaded {
  return invalid(
    file,
    "it does not start with frontmatter",
    "Start it with a name and a description between two --- lines.",
  );
}

const unquoted = (text: string): string => text.replace(/^(["'])(.*)\1$/, "$2");

/** What Gemini CLI makes of frontmatter that YAML does not give both values of. The last of two equal keys wins. */
function readByLine(source: string): Partial<Card> {
  const card: Partial<Card> = {};
  let open: { indent: number; words: string[] } | undefined;
  for (const [index, line] of source.split(/\r?\n/).entries()) {
    const [text, indent] = [line.trim(), line.search(/[^ \t]|$/)];
    const key = /^([\w-]+)[ \t]*:/.exec(text)?.[1]?.toLowerCase();
    const value = text.slice(text.indexOf(":") + 1).trim();
    if (key === "description") {
      open = { indent, words: /^[>|][-+]?$/.test(value) ? [] : [value] };
      card.line = index + 2;
    } else if (key === "name") {
      card.name = unquoted(value);
      open = undefined;
    } else if (open && text && !text.startsWith("#") && !(key && indent <= open.indent)) open.words.push(text);
    else open = undefined;
    if (open) card.description = unquoted(open.words.join(" ").trim());
  }
  return card;
}

function readAsYaml(node: ConfigNode | undefined): Card | undefined {
  const [name, description] = [node?.get("name")?.string, node?.get("description")];
  if (name === undefined || description?.string === undefined) return undefined;
  return { name, description: description.string, line: description.place.line };
}

export const readSkill = oncePer((file: TextFile): Card | Loaded => {
  const source = frontmatterOf(file)?.source;
  if (source === undefined) return noFrontmatter(file);
  const { node, fault } = parseFrontmatter(file, source.replace(/\r?\n$/, ""));
  const unchecked = uncheckedBy(fault);
  const { name, description, line = 1 } = readAsYaml(node) ?? readByLine(source);
  if (name !== undefined && description !== undefined) {
    return { name: name.replace(/["*/:<>?\\|]/g, "-"), description, line, unchecked };
  }
  const key = name === undefined ? "name" : "description";
  return { ...invalid(file, `its frontmatter has no ${key}`, `Add a ${key} to the frontmatter.`), unchecked };
});
