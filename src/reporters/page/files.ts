import { count } from "../../base/words.ts";
import type { LineRange } from "../../files/text-file.ts";
import type { PromptDetail, SourceDetail } from "../../findings/result.ts";
import { describeArrival } from "../arrival.ts";
import { element, section } from "./dom.ts";
import type { OpenFile } from "./view.ts";

const has = (ranges: readonly LineRange[] = [], line: number): boolean =>
  ranges.some(([first, last]) => first <= line && line <= last);

function listing(lines: readonly string[], { lostLines }: SourceDetail): HTMLElement {
  const rows = lines.map((text, index) => {
    const isLost = has(lostLines, index + 1);
    const mark = element("span", { className: "gutter" }, `${isLost ? "✕ " : ""}${index + 1}`);
    return element(
      "li",
      { className: isLost ? "lost" : "", tabIndex: -1 },
      mark,
      element(isLost ? "del" : "span", {}, text),
    );
  });
  return element("ol", { className: "lines", tabIndex: 0 }, ...rows);
}

interface FileView {
  node: HTMLElement;
  show(line: number): void;
}

/** The lines are made when the file is first opened, which keeps a large repository's page quick. */
function fileView(source: SourceDetail, lines: readonly string[]): FileView {
  const { path, tokens, status, lostLines } = source;
  const fate = element(
    "span",
    { className: status === "full" ? "" : "loss" },
    `${status === "full" ? "" : "✕ "}${describeArrival(source)}`,
  );
  const summary = element(
    "summary",
    {},
    element("b", {}, path),
    " ",
    element("small", {}, `${count(tokens, "token")}, `, fate),
  );
  const node = element("details", {}, summary);
  let list: HTMLElement | undefined;
  const fill = (): HTMLElement => {
    const firstLost = lostLines?.[0]?.[0];
    if (list) return list;
    list = listing(lines, source);
    if (firstLost)
      node.append(
        element(
          "button",
          { type: "button", onclick: () => show(firstLost) },
          `Go to the first lost line, ${firstLost}`,
        ),
      );
    return node.appendChild(list);
  };
  const show = (line: number): void => {
    node.open = true;
    const row = fill().children[line - 1] as HTMLElement | undefined;
    row?.focus({ preventScroll: true });
    row?.scrollIntoView({ block: "center" });
  };
  node.ontoggle = fill;
  return { node, show };
}

export function filesSection(
  { sources }: PromptDetail,
  texts: ReadonlyMap<string, string[]>,
): { node: HTMLElement; openFile: OpenFile } {
  const views = new Map<string, FileView>();
  for (const source of sources) {
    const { path = "", sections } = source;
    const lines = texts.get(path);
    if (lines && sections && !views.has(path)) views.set(path, fileView(source, lines));
  }
  const nodes = [...views.values()].map(({ node }) => node);
  return {
    node: section(
      "Files",
      ...(nodes.length ? nodes : [element("p", {}, "None of your instruction files is sent here.")]),
    ),
    openFile: (path, line) => views.get(path)?.show(line),
  };
}
