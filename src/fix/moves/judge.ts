import { groupBy, maxBy, oncePer, sum } from "../../base/collections.ts";
import type { TextFile } from "../../files/text-file.ts";
import { type Section, sectionsOf } from "../../parse/markdown-sections.ts";
import { contentsOf, TITLES } from "./contents.ts";
import { blocksIn, DATE, holds, lengthOf, type Piece, plainTitle, titleOf, topSectionsOf } from "./pieces.ts";

/** How much an author would mind that a piece moves. */
export interface Verdict {
  /** Nothing of a higher rank moves while a lower one would help. */
  rank: number;
  /** Within a rank. It is the number of characters for pure reference, and more for anything else. */
  cost: number;
  /** What it is, in a few words. */
  reason: string;
}

/** `orders` are rules on one topic. `essential` text is needed whatever the task. */
export const RANKS = { reference: 0, someOrders: 1, orders: 2, essential: 3, imports: 4 };
const PROSE_WEIGHT = 6;
const COST_OF_AN_ORDER = 1500;
/** A section with an order in every so many characters is a list of rules. */
const CHARACTERS_PER_ORDER = 400;
/** Moving less than this, in characters and as a share of its file, clutters more than it frees. */
const SMALL = { characters: 450, share: 0.015 };
/** Explanation of fewer characters is more often a convention than reference, so a large section with a few rules may go first. */
const SHORT_EXPLANATION = 2000;

interface Part extends Verdict {
  first: number;
  size: number;
}

/** A section without its subsections. `above` holds the titles of the sections that it is in. */
function judgePart(file: TextFile, section: Section, above: readonly string[]): Part {
  const { title, first, last } = section;
  const size = file.offsetOf(last + 1) - file.offsetOf(first);
  const { makeup, lines, orders, hints, routes, hasCommand } = contentsOf(file, section);
  const isIn = (titles: RegExp): boolean => [title, ...above].some((each) => titles.test(each));
  const [kind = "", most = 0] = maxBy(Object.entries(makeup), ([, amount]) => amount) ?? [];
  const isHistory = isIn(TITLES.history) || isIn(DATE);
  const isReference = isHistory || isIn(TITLES.reference);
  const reference = isReference ? size : Math.min(size, sum(Object.values(makeup), Number));
  const cost = reference + PROSE_WEIGHT * (size - reference) + COST_OF_AN_ORDER * (orders + hints / 4);
  const part = (rank: number, reason: string): Part => ({ first, size, rank, cost, reason });

  if (isHistory && !TITLES.orders.test(title))
    return part(
      orders * CHARACTERS_PER_ORDER > size ? RANKS.someOrders : RANKS.reference,
      isIn(DATE) ? "dated notes" : "history",
    );
  if (routes >= 3 && (routes >= 0.4 * lines || TITLES.index.test(title)))
    return part(RANKS.essential, "an index of other files");
  if (hasCommand && isIn(TITLES.build) && !isReference) return part(RANKS.essential, "build and test commands");
  if (above.length === 0 && TITLES.role.test(plainTitle(title))) return part(RANKS.essential, "the agent's role");
  const isOnTopic = above.length > 0 && TITLES.topicOrders.test(plainTitle(title));
  if (TITLES.generalOrders.test(plainTitle(title)) && !isOnTopic) return part(RANKS.essential, "standing orders");
  const isUnderOrders = reference < 0.6 * size && isIn(TITLES.orders);
  if (TITLES.orders.test(title) || isUnderOrders || orders * CHARACTERS_PER_ORDER > size)
    return part(RANKS.orders, "standing orders");
  const isPlain = !(orders || hints || hasCommand || TITLES.build.test(title));
  return part(
    isPlain ? RANKS.reference : RANKS.someOrders,
    most > 0.4 * size ? kind : isReference ? "reference" : "explanation",
  );
}

/** Text under the title opens the file. Where there is none, the first section opens it. */
function openingOf(file: TextFile): number | undefined {
  const [first] = topSectionsOf(file);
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
  /** The first mentions of instruction files that some agent does not load by itself. */
  signposts: readonly number[];
  /** The headings of a log's sections that do not age. */
  standing: readonly number[];
}

/** The reason that holds for most of the text of some parts. */
function mainReason(parts: readonly Part[]): string {
  return maxBy([...groupBy(parts, ({ reason }) => reason)], ([, group]) => sum(group, ({ size }) => size))?.[0] ?? "";
}

const isDatedRun = ({ isRun, title }: Piece): boolean => Boolean(isRun) && DATE.test(title);

export function judge(piece: Piece, { imports, repeated, signposts, standing }: SpecialLines): Verdict {
  const { file, isRun, level, children } = piece;
  const has = (lines: readonly number[]): boolean => lines.some((line) => holds(piece, line));
  const size = lengthOf(piece);
  const isPassage = level === 0 && !isRun;
  const parts = isPassage ? [judgePart(file, piece, [])] : partsOf(file).filter(({ first }) => holds(piece, first));
  const cost = isRun ? size : sum(parts, (part) => part.cost);
  const verdict = (rank: number, reason: string): Verdict => ({ rank, cost, reason });
  const lastResort = (rank: number, what: string): Verdict => verdict(rank, `${what}; nothing else frees enough`);

  if (has(imports)) return lastResort(RANKS.imports, "text with an import");
  if (has(signposts)) return lastResort(RANKS.imports, "an index of other files");
  if (has(repeated)) return lastResort(RANKS.essential, "a section sent again after compaction");
  if (isPassage && topSectionsOf(file).length > 0) return lastResort(RANKS.essential, "the opening section");
  if (isDatedRun(piece)) return verdict(RANKS.reference, "the oldest entries");
  if (isRun) return verdict(RANKS.someOrders, "the oldest entries, going by their order");
  if (has(standing)) return lastResort(RANKS.essential, "standing facts");
  if (children.some(isDatedRun)) return lastResort(RANKS.essential, "a log with its newest entries");

  const rank = Math.max(...parts.map((part) => part.rank));
  const [reason, highest] = [mainReason(parts), mainReason(parts.filter((part) => part.rank === rank))];
  if (rank >= RANKS.orders) return lastResort(rank, reason === highest ? reason : `${reason}, with ${highest}`);
  const what = rank === RANKS.someOrders ? `${reason} with a few rules` : reason;
  if (size < SMALL.characters && size < SMALL.share * file.text.length) return verdict(RANKS.orders, what);
  return verdict(reason === "explanation" && size < SHORT_EXPLANATION ? RANKS.someOrders : rank, what);
}
