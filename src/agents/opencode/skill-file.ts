import { oncePer } from "../../base/collections.ts";
import type { TextFile } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
import { frontmatterOf } from "../../parse/frontmatter.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { Loaded } from "../shared/loaded.ts";
import { listedSource } from "../shared/sources.ts";
import { fieldsOf } from "./frontmatter.ts";

export interface Skill {
  name: string;
  file: TextFile;
  source: Source;
}

function invalid({ path }: TextFile, because: string, text: string, line = 1): Loaded {
  // A skill in Claude Code's folder may work there, and be meant for nothing else.
  const maxSeverity = path.includes("/.claude/skills/") ? "warning" : undefined;
  return { passedOver: [{ path, reason: "invalid", because, line, remedy: { text }, maxSeverity }] };
}

export const readSkill = oncePer((file: TextFile): Skill | Loaded => {
  if (!frontmatterOf(file)) {
    return invalid(
      file,
      "it does not start with frontmatter",
      "Start it with a name and a description between two --- lines.",
    );
  }
  const { node, fault } = fieldsOf(file);
  if (fault) {
    const because = `its frontmatter is not valid YAML (${fault.message})`;
    const advice = "Correct the YAML; quoting the value is often enough.";
    return { ...invalid(file, because, advice, fault.at.line), unchecked: uncheckedBy(fault) };
  }
  const [name, description] = [node.get("name")?.string, node.get("description")?.string];
  if (name === undefined || description === undefined) {
    const key = name === undefined ? "name" : "description";
    const written = node.get(key);
    if (written) return invalid(file, `its ${key} is not text`, `Write the ${key} in quotes.`, written.place.line);
    return invalid(file, `it has no ${key}`, `Add a ${key} to its frontmatter.`);
  }
  const fields = Object.entries({ name, description, location: file.path });
  const text = `  <skill>\n${fields.map(([tag, value]) => `    <${tag}>${value}</${tag}>\n`).join("")}  </skill>\n`;
  const line = node.get("description")?.place.line;
  return { name, file, source: listedSource(file, { name, text, descriptionChars: description.length, line }) };
});
