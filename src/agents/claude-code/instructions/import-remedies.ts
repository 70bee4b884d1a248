import { groupBy } from "../../../base/collections.ts";
import { capitalize, list } from "../../../base/words.ts";
import type { Edit } from "../../../edits/edit.ts";
import type { FileTree } from "../../../files/file-tree.ts";
import { dirname, relative } from "../../../files/paths.ts";
import { TextFile } from "../../../files/text-file.ts";
import { blocksOf } from "../../../parse/markdown-blocks.ts";
import type { Remedy } from "../../../prompt/remedy.ts";
import { spelled } from "./import-checks.ts";

/** A file, and the CLAUDE.md that should import it, which need not exist yet. */
export interface NeededImport {
  path: string;
  host: string;
}

/** All that one CLAUDE.md should gain. */
interface Step {
  host: string;
  paths: string[];
  lines: string[];
  edit?: Edit;
}

const MOST_NAMED = 3;

/** Ends the host with these lines. A link may serve other folders too, so that is left to a person. */
function appendEdit(tree: FileTree, { host, paths: [path = host], lines }: Step): Edit | undefined {
  const file = tree.read(host);
  if (tree.isLink(host) || file?.isUtf16 || (!file && tree.exists(host))) return undefined;
  const eol = /\r?\n/.exec((file ?? tree.read(path))?.text ?? "")?.[0] ?? "\n";
  const added = lines.join(eol) + eol;
  if (!file) return { path: host, content: added };
  const end = file.text.length;
  const gap = /(?:^|\n\r?\n)$/.test(file.text) ? "" : file.text.endsWith("\n") ? eol : eol + eol;
  const text = gap + added;
  // In a code block or comment that is left open, the lines would be no imports.
  const last = blocksOf(new TextFile(host, file.text + text)).at(-1);
  return last && last.last - last.first < lines.length ? { path: host, span: [end, end], text } : undefined;
}

/** One sentence, with a clause for the files that change in the same way. */
function wordsFor(tree: FileTree, steps: readonly Step[]): string {
  const isNew = ({ host }: Step): boolean => !tree.exists(host) && !tree.isLink(host);
  const clauses = [...groupBy(steps, (step) => [isNew(step), ...step.lines].join("\n")).values()].map((alike) => {
    const [first] = alike;
    const hosts = list(
      alike.map(({ host }) => tree.show(host)),
      MOST_NAMED,
    );
    const lines = `the ${first.lines.length > 1 ? "lines" : "line"} ${list(first.lines)}`;
    if (!isNew(first)) return `add ${lines} to ${hosts}`;
    return `create ${hosts}${alike.length > 1 ? ", each" : ""} with ${lines}`;
  });
  return `${capitalize(clauses.join(", and "))}.`;
}

/** The remedy for each file, by path. One remedy makes all the imports, except those that need a person. */
export function importRemedies(tree: FileTree, needed: readonly NeededImport[]): Map<string, Remedy> {
  const steps = [...groupBy(needed, ({ host }) => host)].map(([host, imports]): Step => {
    const paths = imports.map(({ path }) => path);
    const lines = paths.map((path) => spelled(relative(dirname(tree.realPath(host) ?? host), path)));
    return { host, paths, lines, edit: appendEdit(tree, { host, paths, lines }) };
  });
  const automatic = steps.filter(({ edit }) => edit);
  const forAll: Remedy = { text: wordsFor(tree, automatic), edits: automatic.flatMap(({ edit }) => edit ?? []) };
  return new Map(
    steps.flatMap((step) => {
      const remedy = step.edit ? forAll : { text: wordsFor(tree, [step]) };
      return step.paths.map((path) => [path, remedy]);
    }),
  );
}
