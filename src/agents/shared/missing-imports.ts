import type { FileTree } from "../../files/file-tree.ts";
import { ignoresPath } from "../../files/ignore-files.ts";
import { ancestors, child, dirname, isWithin, relative } from "../../files/paths.ts";
import type { Span, TextFile } from "../../files/text-file.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { AgentName } from "../../prompt/prompt.ts";

export const DOCUMENT = /[^/.]\.(?:md|mdc|mdx|markdown|txt|rst|adoc)$/i;
export const EXPLICIT = /^(?:\.\.?|~)\//;
export const PLACEHOLDER = /[*?<>{}[\]$]|\.\.\.|(?:^|\/)path\/to\//;

/** A file that git ignores is personal or generated, so its absence says nothing. */
export function isOptional(tree: FileTree, path: string): boolean {
  if (!isWithin(path, tree.root) || /\.local\.\w+$/.test(path)) return true;
  return ancestors(dirname(path), tree.root).some((folder) => {
    const rules = tree.read(child(folder, ".gitignore"));
    return rules && ignoresPath(rules, relative(folder, path));
  });
}

interface Import {
  file: TextFile;
  span: Span;
  written: string;
  /** The path that `written` leads to. */
  target: string;
}

/** The problem with an import whose target the repository should have, but lacks. */
export function missingImport(tree: FileTree, agent: AgentName, { file, span, written, target }: Import): Problem[] {
  if (PLACEHOLDER.test(written) || !isWithin(file.path, tree.root) || isOptional(tree, target)) return [];
  if (tree.exists(target) || tree.refused.has(target)) return [];
  return [
    {
      kind: "broken-import",
      agent,
      at: file.placeAt(span[0]),
      endColumn: file.placeAt(span[1]).column,
      subject: written,
      message: (agents) => [
        `The import of ${written} brings nothing to ${agents}`,
        `There is no ${tree.show(target)}.`,
      ],
      remedy: { text: "Correct the path, or put it in backticks if it is no import." },
    },
  ];
}
