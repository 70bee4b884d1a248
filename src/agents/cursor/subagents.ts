import { basename, child } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { bodyOf, frontmatterOf } from "../../parse/frontmatter.ts";
import type { AgentContext } from "../shared/agent.ts";
import { isCompanion } from "../shared/editor-rules.ts";
import { filesUnder, readAll } from "../shared/file-lists.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { looseFields, uncheckedFields } from "../shared/loose-fields.ts";
import { listedSource } from "../shared/sources.ts";
import { AGENT_FOLDERS } from "./data.ts";

const ENDING = /\.(?:md|mdc|markdown)$/i;

/** It drops one with no frontmatter or no prompt, and reads only the first line of a description. */
function loadAgent(file: TextFile, isInOwnFolder: boolean): Loaded {
  const { path } = file;
  const lacks = !frontmatterOf(file) ? "frontmatter" : bodyOf(file).trim() ? undefined : "prompt";
  if (lacks) {
    const text = "Give it a name and a description between two lines of ---, and a prompt below them.";
    const verdict = isInOwnFolder && !isCompanion(path, []) ? { remedy: { text } } : { isNormal: true as const };
    return { passedOver: [{ path, reason: "invalid", because: `it has no ${lacks}`, ...verdict }] };
  }
  const fields = looseFields(file);
  const name = fields.get("name")?.text ?? basename(path).replace(ENDING, "");
  const line = fields.get("description")?.at.line;
  const description = line
    ? file
        .line(line)
        .replace(/^[^:]*:/, "")
        .trim()
    : "";
  const entry = { name, text: `${name}: ${description}`, descriptionChars: description.length, line };
  return { sources: [listedSource(file, { kind: "subagent", ...entry })], unchecked: uncheckedFields(file) };
}

export function listSubagents({ tree }: AgentContext): Loaded {
  return merged(
    AGENT_FOLDERS.flatMap((name) => {
      const folder = child(tree.root, name);
      const paths = filesUnder(tree, folder).filter((path) => ENDING.test(path));
      const isInOwnFolder = (path: string): boolean =>
        name.startsWith(".cursor") && path === child(folder, basename(path));
      return readAll(tree, paths).map((file) => loadAgent(file, isInOwnFolder(file.path)));
    }),
  );
}
