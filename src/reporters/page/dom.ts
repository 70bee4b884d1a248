import { number } from "../../base/words.ts";

export type Child = Node | string | false | null | undefined;

/** Strings become text nodes, never markup. A string in place of the properties is the class. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> | string = {},
  ...children: (Child | readonly Child[])[]
): HTMLElementTagNameMap[Tag] {
  const given = typeof properties === "string" ? { className: properties } : properties;
  const node = Object.assign(document.createElement(tag), given);
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

/** Its id is the `section` of an address. */
export function section(id: string, title: string, ...children: (Child | readonly Child[])[]): HTMLElement {
  return element("section", { id, tabIndex: -1, ariaLabel: title }, element("h2", {}, title), ...children);
}

export const note = (...children: Child[]): HTMLElement => element("p", "note", ...children);

/** A path that breaks after a slash where it can. */
export function pathText(path: string): HTMLElement {
  const parts = path.split(/(?<=\/)/).flatMap((part) => [part, element("wbr")]);
  return element("span", "path", parts.slice(0, -1));
}

/** A piece of a bar, as wide as its share. */
export function segment(className: string, amount: number, title = ""): HTMLElement {
  const node = element("span", { className, title });
  node.style.flexGrow = String(amount);
  return node;
}

/** Names the classes that a picture uses. */
export function legend(names: Readonly<Record<string, string>>, ...pictures: HTMLElement[]): HTMLElement {
  const used = Object.entries(names).filter(([tone]) => pictures.some((node) => node.querySelector(`.${tone}`)));
  return element(
    "ul",
    "legend",
    used.map(([tone, name]) => element("li", {}, element("i", tone), name)),
  );
}

export function facts(rows: readonly (readonly Child[])[]): HTMLElement {
  const pairs = rows.flatMap(([term, text]) => (text ? [element("dt", {}, term), element("dd", {}, text)] : []));
  return element("dl", {}, pairs);
}

/** Hides the items past `most`, and gives the button that shows them. Folding one would save nothing. */
export function fold(items: readonly HTMLElement[], most: number, what = ""): HTMLElement | undefined {
  const rest = items.slice(most);
  if (rest.length < 2) return undefined;
  const show = (isOpen: boolean): void => {
    for (const item of rest) item.hidden = !isOpen;
    button.ariaExpanded = String(isOpen);
    button.textContent = isOpen ? "Show fewer" : `Show ${number(rest.length)} more ${what}`.trim();
  };
  const button = element("button", { className: "fold", onclick: () => show(button.ariaExpanded !== "true") });
  show(false);
  return button;
}
