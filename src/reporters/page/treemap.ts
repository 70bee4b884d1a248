import { hierarchy, treemap, treemapSquarify } from "d3-hierarchy";
import { count, number } from "../../base/words.ts";
import type { PromptDetail } from "../../findings/result.ts";
import { amendAddress, currentAddress, hrefOf } from "./address.ts";
import { type Box, boxesOf } from "./boxes.ts";
import { type Child, element, legend, section } from "./dom.ts";
import { TONES } from "./tones.ts";

const TITLE_HEIGHT = 22;

/** The reader's last choice, which holds for the next agent or folder too. */
let builtinChoice: string | undefined;

/** A label is shown whole or not at all. A file's folder goes first, then the figure. The tooltip keeps all. */
function dropWhatOverflows(nodes: readonly HTMLElement[]): void {
  const overflows = (node: HTMLElement): boolean =>
    node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight;
  for (const { className, firstChild: label } of nodes.filter(overflows))
    if (className === "group" && label) label.textContent = label.textContent?.split("/").at(-1) ?? "";
  for (const node of nodes.filter(overflows)) node.lastChild?.remove();
  for (const node of nodes.filter(overflows)) node.replaceChildren();
}

function draw(container: HTMLElement, boxes: Box[]): void {
  const tree = hierarchy<Box>({ label: "", children: boxes })
    .sum(({ tokens = 0, children }) => (children ? 0 : tokens))
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const hasTitle = ({ y0, y1 }: { y0: number; y1: number }): boolean => y1 - y0 > 2 * TITLE_HEIGHT;
  const layout = treemap<Box>()
    .tile(treemapSquarify.ratio(1.2))
    .size([container.clientWidth, container.clientHeight])
    .paddingInner(({ depth }) => (depth === 0 ? 6 : 2))
    .paddingTop((node) => (node.depth === 1 && hasTitle(node) ? TITLE_HEIGHT : 0))
    .round(true);
  const tiles = layout(tree).descendants().slice(1);
  const nodes = tiles.flatMap((tile) => {
    const { data: box, children, value = 0, x0, x1, y0, y1 } = tile;
    if (x1 <= x0 || y1 <= y0 || (children && !hasTitle(tile))) return [];
    const { label, tone, to, isCut, tokens = value } = box;
    // The tables hold the same links, so the keyboard need not pass through every tile.
    const node = to ? element("a", { href: hrefOf(to), tabIndex: -1 }) : element("div");
    node.append(element("span", {}, label), element("small", {}, number(tokens)));
    node.title = `${label}: ${count(tokens, "token")}`;
    node.className = children ? "group" : `box ${tone}${isCut ? " cut" : ""}`;
    const height = children ? TITLE_HEIGHT : y1 - y0;
    Object.assign(node.style, { left: `${x0}px`, top: `${y0}px`, width: `${x1 - x0}px`, height: `${height}px` });
    return node;
  });
  container.replaceChildren(...nodes);
  dropWhatOverflows(nodes);
}

/** The base prompt down to sections. Each tile leads to its lines. */
export function treemapSection(prompt: PromptDetail): Child {
  const { total, builtin } = prompt.tokens;
  if (total === 0) return undefined;
  builtinChoice = currentAddress().builtin ?? builtinChoice;
  if (builtinChoice) amendAddress({ builtin: builtinChoice });
  const map = element("div", "treemap");
  const hasChoice = builtin > 0 && builtin < total;
  const key = element("div", "key");
  const redraw = (): void => {
    draw(map, boxesOf(prompt, toggle.checked || !hasChoice));
    key.replaceChildren(legend({ ...TONES, cut: "Loses text" }, map));
  };
  const onchange = (): void => {
    builtinChoice = toggle.checked ? "shown" : "hidden";
    amendAddress({ builtin: builtinChoice });
    redraw();
  };
  const toggle = element("input", {
    type: "checkbox",
    checked: builtinChoice === "shown",
    onchange,
  });
  new ResizeObserver(redraw).observe(map);
  return section(
    "tokens",
    "Where the tokens go",
    hasChoice && element("label", "toggle", toggle, "Show the agent's own parts too"),
    map,
    key,
  );
}
