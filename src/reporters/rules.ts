import { groupBy } from "../base/collections.ts";
import type { Rule } from "../findings/rule.ts";
import { colorsOf, type Terminal, table, wrap } from "./terminal.ts";

export type RuleSummary = Omit<Rule, "check">;

const INDENT = "  ";
/** A code block with its fences, or else a run of lines. */
const BLOCK = /^(`{3,})\w*\n([\s\S]*?)\n?^\1$|(?:.+\n?)+/gm;

export function formatRuleJson(rules: readonly (RuleSummary & { page?: string })[]): string {
  return `${JSON.stringify({ schemaVersion: 1, rules }, null, 2)}\n`;
}

export function formatRuleList(rules: readonly RuleSummary[], terminal: Terminal): string {
  const { columns } = terminal;
  const idWidth = Math.max(...rules.map(({ id }) => id.length));
  const groups = [...groupBy(rules, ({ group }) => group)].flatMap(([group, members]) => {
    const rows = members.map(({ id, severity, summary }) => [id.padEnd(idWidth), severity.padEnd(7), summary]);
    return [colorsOf(terminal).bold(group), ...table(rows, { columns, indent: INDENT }), ""];
  });
  return [...groups, ...wrap("`agent-budget rules ID` explains one.", columns), ""].join("\n");
}

function proseLines(block: string, terminal: Terminal): string[] {
  const { columns } = terminal;
  const joined = (text: string): string => text.replace(/\s*\n\s*/g, " ");
  if (block.startsWith("#")) return [colorsOf(terminal).bold(block.replace(/^#+ /, ""))];
  if (block.startsWith("|")) {
    const rows = block.split("\n").filter((row) => !row.startsWith("|-"));
    return table(
      rows.map((row) => row.replaceAll("`", "").slice(2, -2).split(" | ")),
      { columns, indent: INDENT },
    );
  }
  return block
    .split(/\n(?=- )/)
    .flatMap((part) => wrap(joined(part), columns, part.startsWith("- ") ? INDENT.repeat(2) : INDENT, INDENT));
}

/** Lays out a rule's page for a terminal. Examples are indented and never wrapped, so they can be copied. */
export function formatRulePage(page: string, terminal: Terminal): string {
  const blocks = [...page.matchAll(BLOCK)].map(([block, , code]) =>
    code === undefined
      ? proseLines(block.trim().replace(/\[([^\]]+)\]\([^)]+\)(?!`)/g, "$1"), terminal).join("\n")
      : code.replace(/^(?=.)/gm, INDENT.repeat(3)),
  );
  return `${blocks.join("\n\n")}\n`;
}
