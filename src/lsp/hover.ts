import { type Hover, MarkupKind } from "vscode-languageserver";
import { explainFile } from "../commands/why.ts";
import type { Session } from "../engine/session.ts";
import { redact } from "../parse/secrets.ts";
import { allPrompts } from "../prompt/install.ts";
import { formatWhyText } from "../reporters/why-text.ts";

const TERMINAL = { columns: 80, color: false };

/** What `why FILE:LINE` says, for a file that some agent sends or passes over. It is plain text, since it quotes the user's. */
export function hoverOf(session: Session, path: string, line: number): Hover | null {
  const { tree } = session;
  const isIt = (each: { path?: string }): boolean => each.path !== undefined && tree.realPath(each.path) === path;
  const isKnown = allPrompts(session.analyze()).some(
    ({ sources, passedOver }) => sources.some(isIt) || passedOver.some(isIt),
  );
  if (!isKnown || line > (tree.read(path)?.lineCount ?? 0)) return null;
  const result = explainFile(session, path, { line });
  // The greyed lines already show what the table of sections would.
  for (const { fates } of result.agents) for (const fate of fates) fate.sections = [];
  return { contents: { kind: MarkupKind.PlainText, value: redact(formatWhyText(result, TERMINAL)) } };
}
