import { cached, oncePer } from "../base/collections.ts";
import { dirname, resolve } from "../files/paths.ts";
import type { Span, TextFile } from "../files/text-file.ts";
import { blocksOf, textOfBlock } from "./markdown-blocks.ts";

/** The target of a link, an image or a link definition that has no scheme and no host. */
export interface Link {
  /** Of the target as it is written, less any angle brackets. */
  span: Span;
  /** Decoded, without its query and anchor. Empty for a link within the file. */
  file: string;
  /** Without the `#`. */
  anchor?: string;
}

const TARGET = String.raw`(?:<([^<>\n]{1,1000})>|((?:[^\s()<]|\([^\s()]{0,100}\)){1,1000}))`;
const INLINE = String.raw`\[(?:[^[\]]|\[[^[\]]{0,500}\]){0,1000}\]\( ?${TARGET}(?=(?: +"[^"\n]{0,500}"| +'[^'\n]{0,500}')? ?\))`;
const DEFINITION = String.raw`^ {0,3}\[[^^[\]\n][^[\]\n]{0,200}\]: +${TARGET}(?= *\r?$| +["'(])`;
/** What hides a link comes first, so that one pass finds it and steps over it. */
const HIDING = String.raw`\\.|^[ \t>]*(?<fence>~{3,}|\x60{3,})[^\x60\n]*\n[^]*?(?:\k<fence>|$(?![^]))|(?<!\x60)(?<ticks>\x60+)(?!\x60)[^]{1,2000}?(?<!\x60)\k<ticks>(?!\x60)|<!--[^]{0,2000}?-->`;
const MARKUP = new RegExp(`${HIDING}|${INLINE}|${DEFINITION}`, "gm");
const HAS_SCHEME = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i;

function decoded(target: string): string {
  return target.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString());
}

function* linksIn(text: string, base: number): Iterable<Link> {
  for (const match of text.matchAll(MARKUP)) {
    const written = match.slice(3).find((group) => group !== undefined);
    if (written === undefined) continue;
    const start = match.index + match[0].lastIndexOf(written);
    // An image can be the text of a link.
    if (match[0].includes("![", 1)) yield* linksIn(text.slice(match.index + 1, start), base + match.index + 1);
    if (HAS_SCHEME.test(written)) continue;
    const [, file = "", anchor] = /^([^?#]*)[^#]*(?:#(.*))?$/.exec(written.replace(/\\(?=[^\w.])/g, "")) ?? [];
    yield {
      span: [base + start, base + start + written.length],
      file: decoded(file),
      anchor: anchor && decoded(anchor),
    };
  }
}

/** A file's local links, outside its code, comments and frontmatter. */
export const linksOf = oncePer((file: TextFile): readonly Link[] => {
  if (!/\][(:]/.test(file.text)) return [];
  return blocksOf(file).flatMap((block) => {
    const text = block.kind === "other" || block.kind === "heading" ? textOfBlock(file, block) : "";
    return /\][(:]/.test(text) ? [...linksIn(text, file.offsetOf(block.first))] : [];
  });
});

const targetsOf = oncePer((_: Link) => new Map<string, string>());

/** The path that a link in the file at `from` leads to. A leading slash means the root, as on GitHub. */
export function targetOf(link: Link, from: string, root: string): string {
  const { file } = link;
  if (file === "") return from;
  const [folder, steps] = file.startsWith("/") ? [root, `.${file}`] : [dirname(from), file];
  return cached(targetsOf(link), folder, () => resolve(folder, steps));
}
