import { quote } from "../../base/words.ts";
import type { Replace } from "../../edits/edit.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { dirname, resolve } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import { GEMINI, IMPORT_DEPTH } from "./data.ts";
import type { Mention } from "./import-syntax.ts";

export type Failure = "missing" | "folder" | "outside" | "too-deep" | "not-an-import";

interface FailedImport {
  file: TextFile;
  mention: Mention;
  failure: Failure;
  /** Whether an error comment takes the word's place. */
  isReplaced: boolean;
  /** The folder that imports may not leave. */
  root: string;
}

const DOCUMENT = /\w\.(?:md|mdx|mdc|markdown|txt|rst)$/i;
const RELATIVE = /^\.\.?\/./;
const CLOSING_PUNCTUATION = /[.,;:!?)\]*"']{1,8}$/;

/** `existing` is the word less its closing punctuation, if that names a file. */
function explain(
  tree: FileTree,
  { mention, failure, root }: FailedImport,
  existing: string | undefined,
): [why: string, fix: string, mended?: string] {
  if (failure === "too-deep") {
    return [
      `Imports nest ${IMPORT_DEPTH} deep at most.`,
      'Import it from a file higher up, or set context.importFormat to "flat".',
    ];
  }
  if (failure === "not-an-import") {
    return mention.written.startsWith("~")
      ? [
          "A ~ is not expanded, so the word stays text.",
          "Put the text in ~/.gemini/GEMINI.md, or in a file of the project.",
        ]
      : [
          "A path must start with a letter, a dot or a slash, so the word stays text.",
          "Put ./ before the path.",
          existing && `@./${mention.written}`,
        ];
  }
  if (failure === "outside") {
    const place = root === tree.root ? "the repository" : tree.show(root);
    return [`Only files in ${place} may be imported.`, "Move the file there, or remove the import."];
  }
  if (existing && existing !== mention.written) {
    const spaced = `@${existing} ${mention.written.slice(existing.length)}`;
    return ["The punctuation after it counts as part of the path.", "Put a space after the path.", spaced];
  }
  if (failure === "folder") return ["It names a folder.", "Import each file by name."];
  return ["There is no such file, counting from this file's folder.", "Correct the path, or remove the import."];
}

/** A word that was meant as an import is a broken one. Any other only matters when it is replaced. */
export function importProblem(tree: FileTree, failed: FailedImport): Problem | undefined {
  const { file, mention, isReplaced } = failed;
  const { written, span } = mention;
  const bare = written.replace(CLOSING_PUNCTUATION, "");
  const isFile = tree.isFile(resolve(dirname(file.path), bare));
  const word = quote(`@${written}`, 80);
  const common = {
    agent: GEMINI,
    at: file.placeAt(span[0]),
    endColumn: file.placeAt(span[1]).column,
    subject: written,
  };
  const rewrite = (text: string): Replace[] => [{ path: file.path, span, text }];
  if (isFile || DOCUMENT.test(bare) || RELATIVE.test(bare)) {
    const [why, text, mended] = explain(tree, failed, isFile ? bare : undefined);
    const instead = isReplaced ? " An error comment is sent in its place." : "";
    const message: Message = (agents) => [`The import ${word} never arrives in ${agents}`, `${why}${instead}`];
    return { ...common, kind: "broken-import", message, remedy: { text, edits: mended ? rewrite(mended) : undefined } };
  }
  if (!isReplaced) return undefined;
  return {
    ...common,
    kind: "altered-text",
    message: (agents) => [
      `${word} is replaced by an error comment in ${agents}`,
      `A word that starts with @ is taken for an import, and this one names no file.`,
    ],
    remedy: {
      text: "Put it in backticks.",
      edits: written.includes("`") ? undefined : rewrite(`\`@${bare}\`${written.slice(bare.length)}`),
    },
  };
}
