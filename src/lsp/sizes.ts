import { type CodeLens, type InlayHint, Range } from "vscode-languageserver";
import { maxBy } from "../base/collections.ts";
import { count, number } from "../base/words.ts";
import type { Session } from "../engine/session.ts";
import type { TextFile } from "../files/text-file.ts";
import { redact } from "../parse/secrets.ts";
import { limitPhrase } from "../prompt/budget.ts";
import { allPrompts } from "../prompt/install.ts";
import { sectionFates } from "../prompt/sections.ts";
import { distinctSources } from "../prompt/totals.ts";
import { countTokens } from "../tokens/count.ts";

/** The file at a real path, if some agent sends its text or lists it. */
export function sentFile(session: Session, path: string): TextFile | undefined {
  const { tree } = session;
  const isSent = distinctSources(allPrompts(session.analyze())).some(
    (source) => source.file && !source.server && tree.realPath(source.file.path) === path,
  );
  return isSent ? tree.read(path) : undefined;
}

/** The room in the budget of which the smallest share is left, among those that the file spends. */
function describeRoom(session: Session, path: string): string | undefined {
  const { tree } = session;
  const spent = allPrompts(session.analyze()).flatMap((prompt) =>
    prompt.budgets
      .filter(({ claims }) => claims.some((claim) => claim.path && tree.realPath(claim.path) === path))
      .map((budget) => ({ prompt, budget })),
  );
  const tightest = maxBy(spent, ({ budget }) => budget.wanted / Math.max(1, budget.limit));
  if (!tightest) return undefined;
  const { budget, prompt } = tightest;
  const room = budget.limit - budget.wanted;
  const where = budget.covers === "files" && prompt.cwd !== tree.root ? `, started in ${tree.show(prompt.cwd)}` : "";
  const amount = room < 0 ? `${number(-room)} over` : `${number(room)} left of`;
  return `${amount} ${limitPhrase(budget)} (${prompt.agent.name}${where})`;
}

export function lensesOf(session: Session, file: TextFile): CodeLens[] {
  const title = [count(countTokens(file.text), "token"), describeRoom(session, file.path)].filter(Boolean).join("; ");
  return [{ range: Range.create(0, 0, 0, 0), command: { title: redact(title), command: "" } }];
}

/** Each heading's tokens, up to the next heading. */
export function hintsOf(file: TextFile, { start, end }: Range): InlayHint[] {
  return sectionFates(file, [])
    .filter(({ level, first }) => level > 0 && start.line < first && first <= end.line + 1)
    .map(({ first, tokens }) => ({
      position: { line: first - 1, character: file.line(first).replace(/^\uFEFF/, "").length },
      label: count(tokens, "token"),
      paddingLeft: true,
    }));
}
