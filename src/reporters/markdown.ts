import { count } from "../base/words.ts";
import { groupByCause } from "../findings/causes.ts";
import type { Linted } from "../findings/result.ts";
import { leftOutNotices } from "./caveats.ts";
import { changedChecksNotice } from "./changes.ts";
import { formatGroups, MARKS, pathsOf } from "./markdown-findings.ts";
import { formatCaveats, formatSizes } from "./markdown-sizes.ts";
import { code, place, text } from "./markdown-syntax.ts";
import { countOf, lossVerdict, tally } from "./verdict.ts";

export interface MarkdownOptions {
  /** In UTF-8 bytes. Detail is shed to fit, the worst findings last. */
  maxLength?: number;
  /** The prefix that makes a path a link, such as `https://github.com/OWNER/REPO/blob/COMMIT/`. */
  fileUrl?: string;
}

/** How much is shown: findings or blocks, rows of a block's table, and rows of the table of sizes. */
interface Detail {
  groups: number;
  rows: number;
  sizes: number;
}

const ALL = Number.POSITIVE_INFINITY;
const FEW = 10;

function formatVerdict(result: Linted): string {
  const { findings } = result;
  const needsLook = countOf(findings, "warning") || changedChecksNotice(result);
  const mark = countOf(findings, "error") ? MARKS.error : needsLook ? MARKS.warning : "✅";
  return `### ${mark} agent-budget: ${tally(result)}`;
}

function formatScope({ base }: Linted): string {
  const ref = base && (/^[\da-f]{40,}$/.test(base.ref) ? base.ref.slice(0, 7) : base.ref);
  return `**The base prompt**, sent with every request${ref ? `, compared with ${code(ref)}` : ""}:`;
}

/** Ever shorter pages, each of them whole. */
function* pages(result: Linted, fileUrl?: string): Generator<string[]> {
  const groups = groupByCause(result.findings);
  const verdict = formatVerdict(result);
  const notice = changedChecksNotice(result, (path) => place(fileUrl, path));
  const head = [verdict, ...(notice ? [`> [!WARNING]\n> ${notice}`] : [])];
  const loss = lossVerdict(result);
  const body = ({ groups: most, rows, sizes }: Detail): string[] => [
    ...head,
    ...(loss && sizes ? [text(loss, pathsOf(result.findings))] : []),
    ...(result.prompts.length && sizes ? [formatScope(result)] : []),
    ...formatSizes(result, sizes, fileUrl),
    ...formatGroups(groups.slice(0, most), rows, fileUrl),
    ...(sizes ? leftOutNotices(result).map((sentence) => `Note: ${text(sentence)}`) : []),
  ];
  const shortened = (detail: Detail): string[] => {
    const hidden = groups.slice(detail.groups).flat().length;
    const without = hidden ? `, without ${count(hidden, "finding")}` : "";
    return [...body(detail), `_Shortened to fit${without}. \`agent-budget lint\` shows more._`];
  };

  yield [...body({ groups: ALL, rows: ALL, sizes: ALL }), ...formatCaveats(result)];
  yield shortened({ groups: ALL, rows: FEW, sizes: ALL });
  // A tenth goes at a time, so that thousands of findings take few tries.
  for (let most = groups.length; most > 0; most = Math.floor(most * 0.9))
    yield shortened({ groups: most, rows: 0, sizes: 2 * FEW });
  yield shortened({ groups: 1, rows: 0, sizes: 0 });
  yield shortened({ groups: 0, rows: 0, sizes: 0 });
  yield [verdict];
}

/** A pull request's comment or a job's summary. Empty if not even the verdict fits. */
export function formatMarkdown(result: Linted, { maxLength = ALL, fileUrl }: MarkdownOptions = {}): string {
  for (const blocks of pages(result, fileUrl)) {
    const page = `${blocks.join("\n\n")}\n`;
    if (Buffer.byteLength(page) <= maxLength) return page;
  }
  return "";
}
