import { hierarchy, treemap, treemapSquarify } from "d3-hierarchy";
import { groupBy } from "../../base/collections.ts";
import { count, number } from "../../base/words.ts";
import type { SourceDetail } from "../../findings/result.ts";
import { element } from "./dom.ts";
import { labelOf, type OpenFile, toneOf } from "./view.ts";

const TITLE_HEIGHT = 22;

interface Box {
  label: string;
  tone?: string;
  tokens?: number;
  place?: { path: string; line: number };
  children?: Box[];
}

function fileBox(source: SourceDetail): Box {
  const { path, sections = [], tokens } = source;
  const sent = sections.filter(({ sentTokens }) => sentTokens > 0);
  if (!path || sent.length === 0) return { label: labelOf(source), tone: "file", tokens };
  const children = sent.map(({ title, first, sentTokens, status }) => ({
    label: (title || path) + (status === "cut" ? " (cut)" : ""),
    tone: status === "cut" ? "file cut" : "file",
    tokens: sentTokens,
    place: { path, line: first },
  }));
  return { label: path, tokens, children };
}

function boxesOf(sources: readonly SourceDetail[]): Box[] {
  const sent = sources.filter(({ load, tokens }) => load === "start" && tokens > 0);
  const titleOf = ({ kind }: SourceDetail): string =>
    ({ builtin: "Built in", mcp: "MCP servers" })[kind as string] ?? `The ${kind} listing`;
  const groups = groupBy(sent, (source) => (toneOf(source) === "file" ? source : titleOf(source)));
  return [...groups].map(([key, group]) =>
    typeof key === "string"
      ? {
          label: key,
          children: group.map((source) => ({
            label: source.name ?? labelOf(source),
            tone: toneOf(source),
            tokens: source.tokens,
          })),
        }
      : fileBox(key),
  );
}

/** Fills a container with the base prompt, down to sections. A section is a button that opens its file. */
export function drawTreemap(container: HTMLElement, sources: readonly SourceDetail[], openFile: OpenFile): void {
  const tree = hierarchy<Box>({ label: "", children: boxesOf(sources) })
    .sum(({ tokens = 0, children }) => (children ? 0 : tokens))
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const layout = treemap<Box>()
    .tile(treemapSquarify.ratio(1.2))
    .size([container.clientWidth, container.clientHeight])
    .paddingInner(({ depth }) => (depth === 0 ? 6 : 2))
    .paddingTop(({ depth, y0, y1 }) => (depth === 1 && y1 - y0 > 2 * TITLE_HEIGHT ? TITLE_HEIGHT : 0))
    .round(true);
  const nodes: HTMLElement[] = [];
  // Depth first, so that the keyboard goes through one file at a time.
  layout(tree).eachBefore(({ data: { label, tone, place, tokens }, depth, children, value = 0, x0, x1, y0, y1 }) => {
    if (depth === 0 || x1 <= x0 || y1 <= y0) return;
    const title = `${label}: ${count(tokens ?? value, "token")}`;
    const hasRoom = x1 - x0 > 44 && y1 - y0 > (children ? 2 * TITLE_HEIGHT : TITLE_HEIGHT);
    const text = hasRoom ? [element("span", {}, label), element("small", {}, number(tokens ?? value))] : [];
    const node = place
      ? element(
          "button",
          { type: "button", ariaLabel: title, onclick: () => openFile(place.path, place.line) },
          ...text,
        )
      : element("div", {}, ...text);
    Object.assign(node, { title, className: children ? "group" : `box ${tone}` });
    Object.assign(node.style, { left: `${x0}px`, top: `${y0}px`, width: `${x1 - x0}px`, height: `${y1 - y0}px` });
    nodes.push(node);
  });
  container.replaceChildren(...nodes);
}
