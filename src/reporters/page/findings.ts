import { groupBy } from "../../base/collections.ts";
import type { PageBlock, PageFinding, PageWords } from "../../findings/page-data.ts";
import { data } from "./data.ts";
import { type Child, element, fold, section } from "./dom.ts";
import { fileLink, findingLink, link } from "./links.ts";
import { table } from "./table.ts";

const MOST_FILES = 5;
/** Of one rule. */
const MOST_CARDS = { error: 10, warning: 2, info: 1 };

function fixOf({ ways, isInPlan }: PageWords): Child {
  const toPlan = isInPlan && [" ", link({ section: "plan" }, "See the plan")];
  const paragraphs = ways.map((way, index) =>
    element("p", {}, index === 0 && [element("b", {}, "Fix"), " "], way, index === 0 && toPlan),
  );
  return ways.length > 0 && element("div", "fix", paragraphs);
}

export function card(words: PageWords, place: Child, body?: Child): HTMLElement {
  const { severity, rule, headline, details } = words;
  return element(
    "article",
    `card ${severity}`,
    element("header", {}, element("span", "badge", severity), place, element("code", {}, rule)),
    element("h3", {}, headline),
    details.map((detail) => element("p", {}, detail)),
    body,
    fixOf(words),
  );
}

function blockCard({ cause, findings }: PageBlock): HTMLElement {
  if (!cause) return card(findings[0], findingLink(findings[0]));
  const isShared = findings[0].share !== undefined;
  const files = table<PageFinding>(
    [
      { title: isShared ? "First lost line" : "File", cell: (finding) => findingLink(finding) },
      isShared && { title: "Lost", cell: ({ share }) => share, className: "amount loss" },
    ],
    findings,
    MOST_FILES,
  );
  return card(cause, fileLink(cause.path), files);
}

/** Every finding of `lint`, worst first. A long run of one rule is folded, so that it hides no other rule. */
export function findingsSection(): Child {
  const runs = groupBy(data.blocks, ({ findings: [{ severity, rule }] }) => `${severity} ${rule}`);
  const cards = [...runs.values()].flatMap((blocks) => {
    const [{ severity, rule }] = blocks[0].findings;
    const own = blocks.map(blockCard);
    return [...own, fold(own, MOST_CARDS[severity], `of ${rule}`)];
  });
  return cards.length > 0 && section("findings", "Findings", cards);
}
