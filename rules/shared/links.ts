import { joined, oncePer, unique } from "../../src/base/collections.ts";
import { child } from "../../src/files/paths.ts";
import type { LineRange, TextFile } from "../../src/files/text-file.ts";
import type { RuleContext } from "../../src/findings/rule.ts";
import { type Link, linksOf, targetOf } from "../../src/parse/markdown-links.ts";
import { hasLine } from "../../src/prompt/lines.ts";
import type { Source } from "../../src/prompt/prompt.ts";

export function linksOn(file: TextFile | undefined, lines: readonly LineRange[]): Link[] {
  return file && lines.length ? linksOf(file).filter(({ span }) => hasLine(lines, file.placeAt(span[0]).line)) : [];
}

const sentLinks = oncePer(({ file, sentLines }: Source): Link[] => linksOn(file, sentLines));

/** Where a model may look for a link's file: beside the name that it was sent under, beside its real file, or at the root. */
export function placesOf({ root, files }: RuleContext, link: Link, from: string): string[] {
  return unique([from, files.realPath(from) ?? from, child(root, "file")].map((each) => targetOf(link, each, root)));
}

/** The real paths of the other files that these sources give the model a link to. */
export function linkedFiles(context: RuleContext, sources: readonly Source[]): Set<string> {
  const targets = joined(sources, (source) => {
    if (source.sentLines.length === 0) return undefined;
    const { path = "" } = source;
    const places = joined(sentLinks(source), (link) => (link.file ? placesOf(context, link, path) : undefined));
    const real = places.flatMap((place) => context.files.realPath(place) ?? []);
    return real.filter((target) => target !== context.files.realPath(path));
  });
  return new Set(targets);
}
