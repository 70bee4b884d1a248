import { oncePer } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { dirname, resolveWritten } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { blocksOf } from "../../parse/markdown-blocks.ts";
import { eachLine, hasLine } from "../../prompt/lines.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { AgentName, Source } from "../../prompt/prompt.ts";

const LONE_IMPORT = /^\uFEFF?@(\S+)[ \t]*$/m;

/** Only an `@path` alone on a line, outside code and comments, is surely meant as an import. */
const loneImports = oncePer((file: TextFile): { line: number; written: string }[] => {
  if (!LONE_IMPORT.test(file.text)) return [];
  const prose = blocksOf(file).filter(({ kind }) => kind === "other");
  return [...eachLine(prose.map(({ first, last }) => [first, last]))].flatMap((line) => {
    const written = LONE_IMPORT.exec(file.line(line))?.[1];
    return written ? { line, written } : [];
  });
});

/** For an agent that has no imports: those that name a real file whose text it gets no other way. */
export function unfollowedImports(tree: FileTree, agent: AgentName, sources: readonly Source[]): Problem[] {
  return sources.flatMap(({ file, sentLines }) => {
    if (!file) return [];
    return loneImports(file).flatMap(({ line, written }): Problem[] => {
      const target = tree.read(resolveWritten(written, dirname(file.path), tree.home));
      if (!target || !hasLine(sentLines, line) || sources.some((other) => other.file?.text === target.text)) return [];
      return [
        {
          kind: "broken-import",
          agent,
          at: { path: file.path, line, column: 1 },
          endColumn: file.line(line).trimEnd().length + 1,
          subject: written,
          message: (agents) => [
            `This import does not bring ${tree.show(target.path)} to ${agents}`,
            `An @ line arrives as plain text.`,
          ],
          remedy: { text: "Copy what is always needed into this file, or say in words when to read the other." },
        },
      ];
    });
  });
}
