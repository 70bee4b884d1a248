import { quote } from "../../../base/words.ts";
import { child, dirname, relative, resolve, resolveWritten } from "../../../files/paths.ts";
import type { Problem } from "../../../prompt/problem.ts";
import { DOCUMENT, EXPLICIT, isOptional, PLACEHOLDER } from "../../shared/missing-imports.ts";
import { DROPPED_EXTENSIONS, MAX_IMPORT_HOPS } from "./data.ts";
import { extensionOf, isImportable, type Log } from "./loader.ts";
import type { Startup } from "./startup.ts";

type Use = Log["mentions"][number];

interface Fault extends Pick<Problem, "maxSeverity"> {
  /** The file that fails to arrive, where there is one. */
  meant?: string;
  why: string;
  remedy: string;
}

/** A file name at the start of a mention, less any quote before it and whatever is glued to its end. */
const FILE_NAME = /^["'“「]?(.+?\.[A-Za-z]\w*)(?![\w/-]|\.\w)/;

export const spelled = (path: string): string => `@${/^[\w.~/-]/.test(path) ? "" : "./"}${path.replaceAll(" ", "\\ ")}`;

/** Tells a path from a handle, a package or a decorator. */
export function looksLikeImport({ from, mention }: Use): boolean {
  const { path, at, isImport } = mention;
  if (!isImport || PLACEHOLDER.test(path) || path.endsWith("/")) return false;
  const standsAlone = from.file.line(at.line).trim() === `@${path}`;
  return EXPLICIT.test(path) || DOCUMENT.test(path) || (standsAlone && extensionOf(path) !== "" && isImportable(path));
}

/** The file exists, but the characters around its name spoil the import. */
function misspelling({ tree }: Startup, { from, mention }: Use): Fault | undefined {
  const name = FILE_NAME.exec(mention.path)?.[1];
  const meant = name && resolveWritten(name, dirname(from.real), tree.home);
  if (!meant || !tree.isFile(meant) || !isImportable(meant)) return undefined;
  const before = from.file.line(mention.at.line).charAt(mention.at.column - 2);
  const after = mention.path.slice(mention.path.indexOf(name) + name.length);
  // A line number marks a reference to a place, not a wish for the whole file.
  if (/^:L?\d/.test(after)) return undefined;
  const remedy = `Write ${spelled(name)} with a space on each side.`;
  if (mention.isImport) return { meant, remedy, why: `${quote(after, 12)} after the name is taken as part of it.` };
  if (/^[\w.~/-]/.test(mention.path)) return { meant, remedy, why: `The @ follows ${quote(before)}, not a space.` };
  return { meant, remedy, why: `A path cannot start with ${quote(mention.path.charAt(0))}.` };
}

function absence(startup: Startup, use: Use): Fault | undefined {
  const { tree } = startup;
  const { from, mention, target } = use;
  if (!looksLikeImport(use)) return undefined;
  const meant = [from.folder, tree.root]
    .map((base) => resolve(child(base, mention.path)))
    .find((path) => tree.isFile(path));
  if (meant && !from.isUser) {
    const remedy = `Write ${spelled(relative(dirname(from.real), meant))}.`;
    return { meant, remedy, why: `A path counts from the importing file, so this one means ${tree.show(target)}.` };
  }
  if (!tree.mayLookAt(target) || tree.refused.has(target)) return undefined;
  if (!from.isUser && isOptional(tree, target)) return undefined;
  return {
    why: `There is no ${tree.show(target)}.`,
    remedy: "Correct the path, or put it in backticks if it is no import.",
  };
}

function faultOf(startup: Startup, use: Use): Fault | undefined {
  const { tree } = startup;
  const { from, mention, target: meant } = use;
  if (tree.isFolder(meant)) return undefined;
  if (!mention.isImport || !tree.isFile(meant)) return misspelling(startup, use) ?? absence(startup, use);
  if (!isImportable(meant)) {
    const extension = extensionOf(meant);
    return {
      meant,
      why: `A .${extension} file cannot be imported.`,
      remedy: "Import a copy or link whose name ends in .md or .txt, or put the path in backticks if it is no import.",
      maxSeverity: DROPPED_EXTENSIONS.includes(extension) ? undefined : "info",
    };
  }
  if (from.importedBy.length < MAX_IMPORT_HOPS) return undefined;
  const first = tree.show(from.importedBy[0]?.path ?? "");
  const why = `Imports are followed ${MAX_IMPORT_HOPS} deep, and from ${first} this is one more.`;
  return { meant, why, remedy: `Import it from ${first}, or from another file earlier in the chain.` };
}

/** The imports whose file does not arrive. `loaded` holds real paths. */
export function importProblems(startup: Startup, log: Log, loaded: ReadonlySet<string | undefined>): Problem[] {
  const { agent, tree, share } = startup;
  return log.mentions.flatMap((use) => {
    const { from, mention } = use;
    // In imported code and data, an @ belongs to that language.
    if (!DOCUMENT.test(from.file.path) || !startup.isOwn(from.file.path)) return [];
    const key = [from.real, mention.at.line, mention.at.column, from.importedBy.length >= MAX_IMPORT_HOPS];
    const fault = share(["import fault", ...key], () => faultOf(startup, use));
    if (!fault || (fault.meant && loaded.has(tree.realPath(fault.meant)))) return [];
    const name = fault.meant ? tree.show(fault.meant) : mention.path;
    return share<Problem>(["import problem", ...key], () => ({
      kind: "broken-import",
      agent,
      at: { ...mention.at, path: from.real },
      endColumn: mention.endColumn,
      subject: name,
      message: (agents) => [`The import of ${name} brings nothing to ${agents}`, fault.why],
      remedy: { text: fault.remedy },
      maxSeverity: fault.maxSeverity,
    }));
  });
}
