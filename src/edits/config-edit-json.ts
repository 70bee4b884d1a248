import type * as Momoa from "@humanwhocodes/momoa";
import { lazyLibrary } from "../base/built.ts";
import type { Span } from "../files/text-file.ts";
import type { KeyPath } from "../parse/node.ts";
import {
  appendItem,
  indentAt,
  isTable,
  type Layout,
  type List,
  lineEndOf,
  nested,
  removeItem,
  rescueComments,
  splice,
  startsLine,
} from "./config-edit-text.ts";

const momoa = lazyLibrary<typeof Momoa>("momoa");

type Container = Momoa.ObjectNode | Momoa.ArrayNode;
type Item = Momoa.MemberNode | Momoa.ElementNode;

/** How the file writes things, so that new text looks like the rest. */
interface Style {
  quote: string;
  /** Absent where keys are bare. */
  keyQuote?: string;
  step: string;
  eol: string;
}

const spanOf = ({ loc }: Pick<Momoa.Node, "loc">): Span => [loc.start.offset, loc.end.offset];
const itemsOf = (node: Container): Item[] => (node.type === "Object" ? node.members : node.elements);
const listOf = (node: Container): List => ({ span: spanOf(node), items: itemsOf(node).map(spanOf) });
const nameOf = ({ name }: Momoa.MemberNode): string => (name.type === "String" ? name.value : name.name);

function styleOf(text: string, tokens: Momoa.Token[]): Style {
  const code = tokens.filter(({ type }) => !type.endsWith("Comment"));
  const isKey = (_: Momoa.Token, index: number): boolean => code[index + 1]?.type === "Colon";
  const key = code.find(isKey);
  const string = code.find((token, index) => token.type === "String" && !isKey(token, index));
  const quoteOf = (token?: Momoa.Token): string => (token ? text.charAt(token.loc.start.offset) : '"');
  const indented = code.find(({ loc }) => loc.start.column > 1 && startsLine(text, loc.start.offset));
  return {
    quote: quoteOf(string),
    keyQuote: !key || key.type === "String" ? quoteOf(key) : undefined,
    step: (indented && indentAt(text, indented.loc.start.offset)) || "  ",
    eol: lineEndOf(text),
  };
}

function quoted(text: string, quote: string): string {
  const json = JSON.stringify(text);
  if (quote === '"') return json;
  return `'${json.slice(1, -1).replace(/\\.|'/g, (found) => ({ '\\"': '"', "'": "\\'" })[found] ?? found)}'`;
}

function renderMember(name: string, value: unknown, style: Style, indent?: string): string {
  const isBare = !style.keyQuote && /^[A-Za-z_$][\w$]*$/.test(name);
  return `${isBare ? name : quoted(name, style.keyQuote ?? style.quote)}: ${render(value, style, indent)}`;
}

/** On one line, unless it is given that line's indentation. */
function render(value: unknown, style: Style, indent?: string): string {
  if (typeof value === "string") return quoted(value, style.quote);
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = indent === undefined ? undefined : indent + style.step;
  const [open, close] = isTable(value) ? ["{", "}"] : ["[", "]"];
  const items = Object.entries(value).map(([name, item]) =>
    isTable(value) ? renderMember(name, item, style, inner) : render(item, style, inner),
  );
  if (items.length === 0) return open + close;
  if (inner === undefined) return isTable(value) ? `{ ${items.join(", ")} }` : `[${items.join(", ")}]`;
  return [
    open,
    ...items.map((item, index) => inner + item + (index < items.length - 1 ? "," : "")),
    indent + close,
  ].join(style.eol);
}

/** Of two members with one name, the last counts. */
function itemAt(parent: Container, step: string | number): Item | undefined {
  return parent.type === "Array"
    ? parent.elements[Number(step)]
    : parent.members.findLast((member) => nameOf(member) === step);
}

/** The text must parse, and hold only objects and arrays on the way to the key. */
export function editJson(text: string, key: KeyPath, value: unknown): string {
  const { body, tokens = [] } = momoa().parse(text, { mode: "json5", tokens: true });
  const layout: Layout = {
    text,
    comments: tokens.filter(({ type }) => type.endsWith("Comment")).map(spanOf),
    commas: tokens.filter(({ type }) => type === "Comma").map(({ loc }) => loc.start.offset),
  };
  const style = styleOf(text, tokens);

  const edit = (parent: Container, [step = "", ...rest]: KeyPath): string => {
    const item = itemAt(parent, step);
    if (!item && value === undefined) return text;
    if (!item) {
      const added = nested(rest, value);
      const isSpread = parent === body || startsLine(text, listOf(body as Container).items[0]?.[0] ?? 0);
      const renderItem = (indent?: string): string =>
        typeof step === "number" ? render(added, style, indent) : renderMember(step, added, style, indent);
      return appendItem(layout, listOf(parent), renderItem, isSpread ? style.step : undefined);
    }
    if (rest.length > 0) return edit(item.value as Container, rest);
    const [span, start] = [spanOf(value === undefined ? item : item.value), item.loc.start.offset];
    const rescued = rescueComments(layout, span, start);
    if (rescued) return editJson(rescued, key, value);
    if (value === undefined) {
      const removed = removeItem(layout, listOf(parent), span);
      // An earlier member of the same name would take its place.
      return parent.type === "Object" ? editJson(removed, key, value) : removed;
    }
    const quote = item.value.type === "String" ? text.charAt(span[0]) : style.quote;
    const isSpread = item.value.loc.start.line < item.value.loc.end.line;
    return splice(text, span, render(value, { ...style, quote }, isSpread ? indentAt(text, start) : undefined));
  };
  return edit(body as Container, key);
}
