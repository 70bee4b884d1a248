import { type Group, unique } from "../base/collections.ts";
import { groupByCause } from "../findings/causes.ts";
import type { Finding } from "../findings/finding.ts";
import type { Optimized } from "../findings/optimize-result.ts";
import type { PageBlock, PageFinding, PageOverview, PageWords } from "../findings/page-data.ts";
import type { Linted } from "../findings/result.ts";
import { assumptionsOf, leftOutNotices, saidOnce } from "./caveats.ts";
import { MOVED_TEXT_CAVEAT, standingRows } from "./optimize-text.ts";
import { pluginTable } from "./plugin-tables.ts";
import { lossVerdict, tally } from "./verdict.ts";
import { blockWords, byLoss, waysOutOf } from "./wording.ts";

function wordsOf(finding: Finding): PageWords {
  const { severity, rule, path, headline, details, remedies } = finding;
  const isInPlan = remedies.some(({ kind, edits }) => kind === "move" && edits?.length);
  return { severity, rule, path, headline, details, ways: waysOutOf(finding), isInPlan };
}

function pageFinding(finding: Finding): PageFinding {
  const { line, prompts, loss, cause } = finding;
  return { ...wordsOf(finding), line, prompts, lostLines: loss?.lines ?? [], share: cause?.share?.lost };
}

function blockOf(group: Group<Finding>): PageBlock {
  const [first] = group;
  const findings = byLoss(group).map(pageFinding) as Group<PageFinding>;
  if (group.length === 1 || !first.cause) return { findings };
  const rule = unique(group.map((finding) => finding.rule)).join(", ");
  return { findings, cause: { ...wordsOf(first), ...blockWords(group), rule, path: first.cause.path, details: [] } };
}

/** The findings and the plan in the terminal's words. Only words go into the page, so no edit does. */
export function overviewOf(lint: Linted, plan: Optimized): PageOverview {
  return {
    tally: tally(lint),
    lossVerdict: lossVerdict(lint),
    leftOut: leftOutNotices(lint),
    assumed: assumptionsOf(lint),
    notCounted: saidOnce(lint.prompts, "notCounted"),
    plugins: pluginTable(lint.plugins, Infinity),
    blocks: groupByCause(lint.findings).map(blockOf),
    plan: {
      moves: plan.moves,
      rows: standingRows(plan),
      notes: [...plan.notes, MOVED_TEXT_CAVEAT],
      left: plan.left.map(wordsOf),
      added: plan.added.map(wordsOf),
    },
  };
}
