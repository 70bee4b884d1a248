import { groupBy } from "../../base/collections.ts";
import { count } from "../../base/words.ts";
import type { PagePlan, PageWords } from "../../findings/page-data.ts";
import type { MoveDetail } from "../../findings/result.ts";
import { data, tokensOf } from "./data.ts";
import { type Child, element, fold, note, pathText, section } from "./dom.ts";
import { card } from "./findings.ts";
import { fileLink } from "./links.ts";
import { table } from "./table.ts";

const MOST_FILES = 6;
const MOST_OPEN_MOVES = 10;

type Row = PagePlan["rows"][number];

function beforeAndAfter(rows: readonly Row[]): HTMLElement {
  const node = table<Row>(
    [
      { title: "Measure", cell: ([label]) => element("span", label.startsWith(" ") ? "indented" : "", label.trim()) },
      { title: "Before", cell: ([, before]) => before, className: "number" },
      { title: "After", cell: ([, , after]) => after, className: "number after" },
    ],
    rows,
  );
  return element("div", "standing", node);
}

function movesOf([path, moves]: [string, MoveDetail[]]): HTMLElement {
  const size = element("small", {}, `${count(moves.length, "section")}, ${count(tokensOf(moves), "token")}`);
  const rows = table<MoveDetail>(
    [
      { title: "Section", cell: ({ heading, line }) => fileLink(path, undefined, line, heading) },
      { title: "Why it was chosen", cell: ({ reason }) => reason },
      { title: "Moves to", cell: ({ to }) => pathText(to), className: "wide faint" },
      { title: "Tokens", cell: (move) => move.tokens, className: "number" },
    ],
    moves,
    Number.POSITIVE_INFINITY,
  );
  return element("details", {}, element("summary", {}, pathText(path), " ", size), rows);
}

/** Their lines are those after the moves, so they get no link. */
function cardsOf(title: string, findings: readonly PageWords[]): Child[] {
  const cards = findings.map((finding) => card(finding, pathText(finding.path)));
  return cards.length ? [element("h3", {}, title), ...cards, fold(cards, 2)] : [];
}

/** What `optimize` would move, and what a lint shows afterwards. */
export function planSection(): Child {
  const { moves, rows, notes, left, added } = data.plan;
  if (moves.length === 0) return undefined;
  const byFile = [...groupBy(moves, ({ path }) => path)];
  const files = byFile.sort(([, a], [, b]) => tokensOf(b) - tokensOf(a)).map(movesOf);
  const what = `${count(moves.length, "section")} out of ${count(files.length, "file")}`;
  for (const file of files) file.toggleAttribute("open", moves.length <= MOST_OPEN_MOVES);
  return section(
    "plan",
    "The plan",
    note(
      element("code", {}, "agent-budget optimize --write"),
      ` moves ${what}, and leaves a link to each. "After" is what a lint shows once that change is made.`,
    ),
    beforeAndAfter(rows),
    files,
    fold(files, MOST_FILES, "files"),
    notes.map((text) => note(text)),
    cardsOf("Moving sections cannot end these", left),
    cardsOf("These are new after the moves", added),
  );
}
