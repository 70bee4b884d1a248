import {
  CreateFile,
  DeleteFile,
  type Position,
  TextDocumentEdit,
  TextEdit,
  type WorkspaceEdit,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { UsageError } from "../base/usage-error.ts";
import type { ChangeSet } from "../edits/edit.ts";
import { basename } from "../files/paths.ts";

/** A file as the editor knows it. It has a version and a text only where it is open. */
export type Identify = (path: string) => { uri: string; version: number | null; text?: string };

/** An editor's text has no byte order mark. */
const shownText = (bytes: Buffer | null): string => bytes?.toString().replace(/^\uFEFF/, "") ?? "";

/** The whole lines that differ, so that the cursor and the folds elsewhere stay. */
function textEdit(before: string, after: string): TextEdit {
  const [was, is] = [before, after].map((text) => text.split(/(?<=\n)/)) as [string[], string[]];
  const most = Math.min(was.length, is.length);
  let [head, tail] = [0, 0];
  while (head < most && was[head] === is[head]) head++;
  while (head + tail < most && was.at(-1 - tail) === is.at(-1 - tail)) tail++;
  const document = TextDocument.create("", "", 0, before);
  const [start, end] = [head, was.length - tail].map((lines) =>
    document.positionAt(was.slice(0, lines).join("").length),
  );
  return TextEdit.replace(
    { start: start as Position, end: end as Position },
    is.slice(head, is.length - tail).join(""),
  );
}

/** New files come first, so that no text is gone if the editor stops halfway. */
export function workspaceEditOf(changes: ChangeSet, identify: Identify): WorkspaceEdit {
  const ordered = [...changes].sort(([, a], [, b]) => Number(a.before !== null) - Number(b.before !== null));
  const documentChanges = ordered.flatMap(
    ([path, { before, after }]): NonNullable<WorkspaceEdit["documentChanges"]> => {
      const { text, ...document } = identify(path);
      if (text !== undefined && text.replace(/^\uFEFF/, "") !== shownText(before))
        throw new UsageError(
          `The editor's text of ${basename(path)} is not the text that was checked. Save it as UTF-8.`,
        );
      if (!after) return [DeleteFile.create(document.uri)];
      if (before && shownText(before) === shownText(after))
        throw new UsageError(
          'Only the editor can remove the byte order mark: save the file as plain UTF-8, or run "agent-budget lint --fix".',
        );
      const edit = TextDocumentEdit.create(document, [textEdit(shownText(before), shownText(after))]);
      return before ? [edit] : [CreateFile.create(document.uri), edit];
    },
  );
  return { documentChanges };
}
