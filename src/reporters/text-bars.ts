import { count, number, percent } from "../base/words.ts";
import type { BudgetDetail } from "../findings/result.ts";
import { isWorthShowing, type Segment, segmentsOf } from "./budget-segments.ts";
import { colorsOf, printable, type Terminal, table, wrap } from "./terminal.ts";

/** Neighbours differ in shade, so that the picture holds without colour. */
const FILLS = ["█", "▒"] as const;
const FREE = "·";
const OVER = "x";

function drawBar({ limit, wanted }: BudgetDetail, segments: readonly Segment[], terminal: Terminal): string {
  const { cyan, dim, red } = colorsOf(terminal);
  const width = terminal.columns - 6;
  const cellsFor = (amount: number): number => Math.round((width * amount) / Math.max(limit, wanted, 1));
  const room = Math.max(1, Math.min(cellsFor(limit), width - Number(wanted > limit)));
  let [filled, spent] = ["", 0];
  for (const [index, segment] of segments.entries()) {
    spent += segment.spent;
    const end = Math.min(room, Math.max(cellsFor(spent), filled.length + Number(segment.spent > 0)));
    filled = filled.padEnd(end, FILLS[index % FILLS.length]);
  }
  return `  [${cyan(filled)}${dim(FREE.repeat(room - filled.length))}]${red(OVER.repeat(wanted > limit ? width - room : 0))}`;
}

function formatBudget(budget: BudgetDetail, terminal: Terminal): string[] {
  const { bold, cyan, red } = colorsOf(terminal);
  const { name, path, wanted, limit, unit } = budget;
  const segments = segmentsOf(budget);
  const use = wanted > limit ? red(`${number(wanted - limit)} over`) : percent(wanted, limit);
  const legend = segments.map(({ label, wanted, spent }, index) => [
    `${spent ? cyan(FILLS[index % FILLS.length]) : wanted > 0 ? red(OVER) : "-"} ${printable(label)}`,
    number(wanted),
    spent < wanted ? red(`${spent ? number(wanted - spent) : "all"} lost`) : "",
  ]);
  return [
    ...wrap(
      `${bold(printable(path ?? name))}: ${number(wanted)} of ${count(limit, unit)}, ${use}`,
      terminal.columns,
      "    ",
      "  ",
    ),
    drawBar(budget, segments, terminal),
    ...(path ? [] : table(legend, { columns: terminal.columns, indent: "   ", right: [1] })),
  ];
}

/** Each budget as a bar that its claims fill in order. What does not fit stands outside the bracket. */
export function formatBudgets(budgets: readonly BudgetDetail[], terminal: Terminal): string[][] {
  return budgets.filter(isWorthShowing).map((budget) => formatBudget(budget, terminal));
}
