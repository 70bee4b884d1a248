// Files in .github/instructions and .claude/rules, which may be scoped to some paths.
import { oncePer } from "../../../base/collections.ts";
import type { FileTree } from "../../../files/file-tree.ts";
import { child } from "../../../files/paths.ts";
import type { TextFile } from "../../../files/text-file.ts";
import { frontmatterOf, parseFrontmatter } from "../../../parse/frontmatter.ts";
import type { Problem } from "../../../prompt/problem.ts";
import { type Field, looseFields } from "../../shared/loose-fields.ts";
import { splitPatterns } from "../../shared/triggers.ts";
import { CLAUDE_RULES_FOLDER, COPILOT, INSTRUCTIONS_ENDING, INSTRUCTIONS_FOLDER } from "../data.ts";
import { isCatchAll } from "../scope.ts";
import { filesEndingIn } from "./folders.ts";

export interface PathFile {
  /** Absent for a file that is always sent. */
  scope?: Field;
  description: string;
  isExcluded: boolean;
  problems: Problem[];
}

export function pathFilesIn(tree: FileTree, folder: string): TextFile[] {
  return [
    ...filesEndingIn(tree, child(folder, INSTRUCTIONS_FOLDER), INSTRUCTIONS_ENDING),
    ...filesEndingIn(tree, child(folder, CLAUDE_RULES_FOLDER), ".md"),
  ];
}

function strayQuotes({ at, patterns }: Field): Problem[] {
  if (!patterns.some((pattern) => /^["']|["']$/.test(pattern))) return [];
  return [
    {
      kind: "ignored-setting",
      agent: COPILOT,
      at,
      subject: "scope",
      message: (agents) => [
        `The quotes between these patterns are part of them in ${agents}`,
        "Such a pattern matches no file.",
      ],
      remedy: { text: "Put one pair of quotes around all the patterns, with commas between them." },
    },
  ];
}

/** Where the frontmatter is not valid YAML, it still finds the scope line by line, but no description. */
export const readPathFile = oncePer((file: TextFile): PathFile => {
  const fields = looseFields(file);
  const source = fields.size ? frontmatterOf(file)?.source : undefined;
  const node = source === undefined ? undefined : parseFrontmatter(file, source).node;
  const key = fields.has("applyTo") ? "applyTo" : "paths";
  const [field, value] = [fields.get(key), node?.get(key)];
  const isList = /^[-[]/.test(field?.text ?? "");
  const loose = isList ? field?.patterns : splitPatterns(field?.text ?? "");
  const patterns = (node ? (value?.strings ?? splitPatterns(value?.string ?? "")) : loose) ?? [];
  const isAlways = patterns.length === 0 || (patterns.length === 1 && patterns.every(isCatchAll));
  const scope = field && !isAlways ? { ...field, patterns } : undefined;
  const problems = scope ? strayQuotes(scope) : [];
  return {
    scope,
    description: node?.get("description")?.string ?? "",
    isExcluded: fields.get("excludeAgent")?.patterns.some((name) => /^(?:cloud|coding)-agent$/.test(name)) ?? false,
    problems,
  };
});
