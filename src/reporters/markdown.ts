import { count } from "../base/words.ts";
import { groupByCause } from "../findings/causes.ts";
import type { Linted } from "../findings/result.ts";
import { leftOutNotices } from "./caveats.ts";
import { changedChecksNotice } from "./changes.ts";
import { formatGroups, pathsOf } from "./markdown-findings.ts";
import { formatParts, formatPlan } from "./markdown-parts.ts";
import { formatCaveats, formatSizes } from "./markdown-sizes.ts";
import { code, place, text } from "./markdown-syntax.ts";
import { formatVerdict } from "./markdown-verdict.ts";
import { lossVerdict } from "./verdict.ts";

export interface MarkdownOptions {
  /** In UTF-8 bytes. Detail is shed to fit, the worst findings last. */
  maxLength?: number;
  /** The prefix that makes a path a link, such as `https://github.com/OWNER/REPO/blob/COMMIT/`. */
  fileUrl?: string;
  /** A warning to put under the first line. It is Markdown, so it must hold nothing of the user's. */
  warning?: string;
}

/** How much is shown: findings or blocks, rows of a block's table and of the parts and the plan, and rows of the table of sizes. */
interface Detail {
  groups: number;
  rows: number;
  sizes: number;
}

const ALL = Number.POSITIVE_INFINITY;
const FEW = 10;

function formatScope({ base, prompts }: Linted): string[] {
  const ref = base && (/^[\da-f]{40,}$/.test(base.ref) ? base.ref.slice(0, 7) : base.ref);
  const sentences = [
    ref && `This change is compared with ${code(ref)}, and only findings that are new or worse are counted.`,
    prompts.length && "The sizes are those of the **base prompt**, which an agent sends with every request.",
  ].filter(Boolean);
  return sentences.length ? [sentences.join(" ")] : [];
}

/** Ever shorter pages, each of them whole. */
function* pages(result: Linted, { fileUrl, warning }: MarkdownOptions): Generator<string[]> {
  const groups = groupByCause(result.findings);
  const verdict = formatVerdict(result);
  const notice = changedChecksNotice(result, (path) => place(fileUrl, path));
  const head = [verdict, ...[warning, notice].flatMap((each) => (each ? `> [!WARNING]\n> ${each}` : []))];
  const loss = lossVerdict(result);
  const body = ({ groups: most, rows, sizes }: Detail): string[] => [
    ...head,
    ...(loss && sizes ? [text(loss, pathsOf(result.findings))] : []),
    ...(sizes ? formatScope(result) : []),
    ...formatSizes(result, sizes, fileUrl),
    ...formatParts(result, rows, fileUrl),
    ...formatGroups(groups.slice(0, most), rows, fileUrl),
    ...formatPlan(result, rows, fileUrl),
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
export function formatMarkdown(result: Linted, { maxLength = ALL, ...options }: MarkdownOptions = {}): string {
  for (const blocks of pages(result, options)) {
    const page = `${blocks.join("\n\n")}\n`;
    if (Buffer.byteLength(page) <= maxLength) return page;
  }
  return "";
}
