import { maxBy, oncePer, sum } from "../../base/collections.ts";
import type { TextFile } from "../../files/text-file.ts";
import { textOfBlock } from "../../parse/markdown-blocks.ts";
import { type Section, sectionsOf } from "../../parse/markdown-sections.ts";
import { blocksIn, DATE, type Piece, titleOf } from "./pieces.ts";

/** How much an author would mind that a piece moves. */
export interface Verdict {
  /** Nothing of a higher rank moves while a lower one would help. */
  rank: number;
  /** Within a rank. It is the number of characters for pure reference, and more for anything else. */
  cost: number;
  /** What it is, in a few words. */
  reason: string;
}

const RANKS = { reference: 0, someOrders: 1, essential: 2, imports: 3 };
export const HIGHEST_RANK = RANKS.imports;
const PROSE_WEIGHT = 6;
const COST_OF_AN_ORDER = 1500;

const ORDER =
  /\b(?:must|never|always|shall|mandatory|forbidden|prohibited)\b|(?:^|[-*.:;] +\**)(?:do not|don['’]t)\b|必须|必須|务必|務必|禁止|严禁|嚴禁|不得|不要|不能|切勿|绝不|絕不|永远|永遠|始终|始終|总是|總是|一律/i;
const ORDERS_TITLE =
  /\b(?:rules?|always|never|must|ask first|critical|mandatory|important|security|safety|constraints|boundaries|guardrails|red lines|non-negotiables?|do not|don['’]ts?|principles)\b|规则|規則|必须|禁止|红线|紅線|约束|原则|安全/i;
const BUILD_TITLE =
  /\b(?:build(?:ing)?|tests?|testing|commands?|lint(?:ing)?|validation|verification|set-?up|quick ?start)\b|构建|建置|测试|測試|命令/i;
const BUILD_COMMAND =
  /(?:^|`|\$ )\s*(?:(?:npm|pnpm|yarn|bun|npx|make|just|cargo|go|dotnet|mvn|(?:\.\/)?gradlew?|uv|poetry|bazel|cmake|swift|mix|bundle)\b[^`\n]{0,60}?\b(?:test|build|lint|check|typecheck|install|compile)|pytest|tox|make\b)/m;
const HISTORY_TITLE =
  /\b(?:history|changelog|log|archived?|past|previous|retrospectives?|postmortems?)\b|历史|歷史|记录|日志/i;
const REFERENCE_TITLE =
  /\b(?:references?|examples?|appendix|glossary|structure|layout|benchmarks?|troubleshooting|faq|background)\b|参考|示例|附录/i;
const PATH_ITEM = /^\s*(?:[-+*]|\d+[.)]) +[*[`]*[\w.@<{-]*\/[\w./*<>{}[\]@-]*/;
const ROUTE = /\.mdc?\b/;

type Makeup = Record<"a table" | "long examples" | "a list of paths" | "dated notes", number>;

interface Part extends Verdict {
  first: number;
  size: number;
}

function measure(file: TextFile, { first, last }: Section) {
  const makeup: Makeup = { "a table": 0, "long examples": 0, "a list of paths": 0, "dated notes": 0 };
  const counts = { lines: 0, orders: 0, tableOrders: 0, routes: 0, hasCommand: false };
  for (const block of blocksIn(file, first, last).slice(1)) {
    const text = textOfBlock(file, block);
    if (block.kind === "comment") continue;
    counts.hasCommand ||= BUILD_COMMAND.test(text);
    if (block.kind === "code") makeup[/[├└]/.test(text) ? "a list of paths" : "long examples"] += text.length;
    for (const line of block.kind === "code" ? [] : text.split("\n").filter((each) => each.trim())) {
      const isRow = /^\s*\|/.test(line);
      const kind = isRow ? "a table" : PATH_ITEM.test(line) ? "a list of paths" : DATE.test(line) && "dated notes";
      if (kind) makeup[kind] += line.length + 1;
      if (ORDER.test(line)) counts[isRow ? "tableOrders" : "orders"]++;
      counts.routes += Number(ROUTE.test(line) && (kind !== false || /^\s*(?:[-+*]|\d+[.)]) /.test(line)));
      counts.lines++;
    }
  }
  return { makeup, ...counts };
}

/** A section without its subsections. `above` holds the titles of the sections that it is in. */
function judgePart(file: TextFile, section: Section, above: readonly string[]): Part {
  const { title, first, last } = section;
  const size = file.offsetOf(last + 1) - file.offsetOf(first);
  const { makeup, lines, orders, tableOrders, routes, hasCommand } = measure(file, section);
  const [kind = "", most = 0] = maxBy(Object.entries(makeup), ([, amount]) => amount) ?? [];
  const isHistory = [title, ...above].some((each) => HISTORY_TITLE.test(each) || DATE.test(each));
  const isReference = isHistory || [title, ...above].some((each) => REFERENCE_TITLE.test(each));
  const reference = isReference ? size : Math.min(size, sum(Object.values(makeup), Number));
  const cost = reference + PROSE_WEIGHT * (size - reference) + COST_OF_AN_ORDER * (orders + tableOrders);
  const part = (rank: number, reason: string): Part => ({ first, size, rank, cost, reason });

  const isMostlyReference = reference > 0.6 * size;
  const isUnder = (titles: RegExp): boolean => !isMostlyReference && above.some((each) => titles.test(each));
  if (routes >= 3 && routes >= 0.4 * lines && !isHistory) return part(RANKS.essential, "an index of other files");
  if (hasCommand && [title, ...above].some((each) => BUILD_TITLE.test(each)))
    return part(RANKS.essential, "build and test commands");
  if (!isHistory && (ORDERS_TITLE.test(title) || isUnder(ORDERS_TITLE) || orders + tableOrders > 0.3 * lines))
    return part(RANKS.essential, "standing orders");
  const what = isHistory ? (DATE.test(title) ? "dated notes" : "history") : most > 0.4 * size ? kind : undefined;
  const isPlain = isHistory || !(orders || tableOrders || hasCommand || BUILD_TITLE.test(title));
  return part(isPlain ? RANKS.reference : RANKS.someOrders, what ?? (isReference ? "reference" : "explanation"));
}

/** Text under the title opens the file, and never moves. Where there is next to none, the first section opens it. */
function openingOf(file: TextFile): number | undefined {
  const title = titleOf(file);
  const first = title ? title.children[0] : sectionsOf(file)[0];
  const before = blocksIn(file, 1, (first?.first ?? 1) - 1).filter(({ kind }) => kind === "other");
  return before.length === 0 ? first?.first : undefined;
}

const partsOf = oncePer((file: TextFile): Part[] => {
  const [title, opening] = [titleOf(file), openingOf(file)];
  const open: Section[] = [];
  return sectionsOf(file).map((section) => {
    while ((open.at(-1)?.level ?? 0) >= section.level) open.pop();
    const part = judgePart(
      file,
      section,
      open.map((each) => each.title),
    );
    if (section.first !== title?.first) open.push(section);
    const isOpening = section.first === opening && part.rank < RANKS.essential;
    return isOpening ? { ...part, rank: RANKS.essential, reason: "the opening section" } : part;
  });
});

/** Lines of a file that an agent treats specially. */
export interface SpecialLines {
  imports: readonly number[];
  /** The headings of the sections that it sends again after compaction. */
  repeated: readonly number[];
}

export function judge(piece: Piece, { imports, repeated }: SpecialLines): Verdict {
  const { file, first, last, isRun } = piece;
  const holds = (line: number): boolean => first <= line && line <= last;
  const size = file.offsetOf(last + 1) - file.offsetOf(first);
  const parts = partsOf(file).filter((part) => holds(part.first));
  const cost = isRun ? size : sum(parts, (part) => part.cost);
  if (imports.some(holds)) return { rank: RANKS.imports, cost, reason: "text with an import" };
  if (repeated.some(holds)) return { rank: RANKS.essential, cost, reason: "a section sent again after compaction" };
  if (isRun) return { rank: RANKS.reference, cost, reason: "the oldest entries" };
  const rank = Math.max(...parts.map((part) => part.rank));
  const weightOf = ({ reason }: Part): number => sum(parts, (part) => (part.reason === reason ? part.size : 0));
  const { reason = "" } =
    maxBy(rank < RANKS.essential ? parts : parts.filter((part) => part.rank === rank), weightOf) ?? {};
  if (rank === RANKS.reference) return { rank, cost, reason };
  return {
    rank,
    cost,
    reason: `${reason}${rank === RANKS.someOrders ? " with a few rules or commands" : ", as nothing else frees enough"}`,
  };
}
