import { number } from "../../base/words.ts";
import { type Child, element, fold } from "./dom.ts";

export interface Column<Row> {
  title: string;
  cell(row: Row): Child | number;
  /** "number" aligns right; "wide" is left out on a phone. */
  className?: string;
}

/** A table that shows its first `most` rows, and the others on request. */
export function table<Row>(columns: readonly (Column<Row> | false)[], rows: readonly Row[], most = 10): HTMLElement {
  const shown = columns.filter((column) => column !== false);
  const head = shown.map(({ title, className = "" }) => element("th", { className, scope: "col" }, title));
  const body = rows.map((row) => {
    const cells = shown.map(({ cell, className = "" }) => {
      const value = cell(row);
      return element("td", className, typeof value === "number" ? number(value) : value);
    });
    return element("tr", {}, cells);
  });
  const node = element("table", {}, element("thead", {}, element("tr", {}, head)), element("tbody", {}, body));
  return element("div", "table", node, fold(body, most));
}
