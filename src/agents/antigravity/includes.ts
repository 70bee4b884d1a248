import { dirname, resolveWritten } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { linksOf, targetOf } from "../../parse/markdown-links.ts";
import type { Inlined, Start } from "../declared/declaration.ts";

const OPENING = /@\[[^[\]\n]*\]\( ?<?$/;
const LONGEST_OPENING = 500;

/** The files that `@[label](path)` puts into this one, each once. */
export function includesOf(file: TextFile, { context: { tree } }: Start): { inlined: Inlined[] } {
  const links = file.text.includes("@[") ? linksOf(file) : [];
  const seen = new Set([file.path]);
  const inlined = links.flatMap((link): Inlined | [] => {
    const [start, end] = link.span;
    const opening = OPENING.exec(file.text.slice(Math.max(0, start - LONGEST_OPENING), start))?.[0];
    const isPersonal = link.file.startsWith("~");
    const path = isPersonal
      ? resolveWritten(link.file, dirname(file.path), tree.home)
      : targetOf(link, file.path, tree.root);
    const target = opening && !seen.has(path) ? tree.read(path) : undefined;
    if (!opening || !target) return [];
    seen.add(path);
    return { span: [start - opening.length, file.text.indexOf(")", end) + 1], file: target };
  });
  return { inlined };
}
