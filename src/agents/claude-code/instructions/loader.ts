import { cached, joined, oncePer } from "../../../base/collections.ts";
import { LIMITS, type Unchecked } from "../../../base/limits.ts";
import { child, dirname, extname, isWithin, resolveWritten } from "../../../files/paths.ts";
import type { Place, TextFile } from "../../../files/text-file.ts";
import type { PassedOver } from "../../../prompt/prompt.ts";
import { tooManyImports, tooManyMentions } from "../../shared/import-bounds.ts";
import { sentBody } from "./body.ts";
import { IMPORTED_EXTENSIONS, MAX_FILE_BYTES, MAX_IMPORT_HOPS } from "./data.ts";
import { type Mention, mentionsOf } from "./mentions.ts";
import type { Startup } from "./startup.ts";

const EXTERNAL = "outside the folder where Claude Code starts, which needs the user's approval";

/** A file that Claude Code takes up. */
export interface Entry {
  file: TextFile;
  real: string;
  /** What it is, or what its first importer is. */
  role: "claude-md" | "agents-md" | "rule";
  /** The folder that it belongs to, from which a rule's patterns count. */
  folder: string;
  isUser: boolean;
  importedBy: readonly Place[];
}

type Origin = Pick<Entry, "role" | "folder" | "isUser">;

function entryOf(file: TextFile, real: string, { role, folder, isUser }: Origin, importedBy: readonly Place[]): Entry {
  return { file, real, role, folder, isUser, importedBy };
}

/** What loaders met on their way. */
export interface Log {
  passedOver: PassedOver[];
  /** Each mention in a loaded file, with the path that it names. */
  mentions: { from: Entry; mention: Mention; target: string }[];
  /** The files of which nothing is left to send. */
  blank: Entry[];
  /** The real paths of the files that arrive only with the user's approval. */
  external: Set<string>;
  expansions: number;
  unchecked: Unchecked[];
}

export const isOversized = (file: TextFile): boolean => file.bytes.length > MAX_FILE_BYTES;
export const extensionOf = (path: string): string => extname(path).slice(1).toLowerCase();
export const isImportable = (path: string): boolean =>
  !extname(path) || IMPORTED_EXTENSIONS.includes(extensionOf(path));

const targetsOf = oncePer((_: Mention) => new Map<string, string>());

/** Loads files with their imports, depth first, and each real path once. */
export class Loader {
  readonly #startup: Startup;
  readonly #log: Log;
  readonly #parent: Loader | undefined;
  readonly #seen = new Set<string>();

  /** It leaves out what its parent has loaded. */
  constructor(startup: Startup, log: Log, parent?: Loader) {
    this.#startup = startup;
    this.#log = log;
    this.#parent = parent;
  }

  load(path: string, origin: Origin, importedBy: readonly Place[] = []): Entry[] {
    const { tree, cwd, approval, isExcluded } = this.#startup;
    const real = tree.realPath(path);
    if (real === undefined || tree.isFolder(path)) return [];
    const isGuarded = importedBy.length > 0 || (origin.role === "rule" && real !== path);
    const isExternal = isGuarded && !origin.isUser && !isWithin(real, cwd);
    if (!isExternal) this.#log.external.delete(real);
    if (this.#has(real)) return [];
    if (isExcluded(path)) return this.#passOver(path, "claudeMdExcludes matches it");
    if (isExternal && approval === "missing") {
      this.#log.external.add(real);
      return this.#passOver(path, `it ${importedBy.length ? "is imported from" : "links to a file"} ${EXTERNAL}`);
    }
    const file = tree.read(path);
    if (!file) return [];
    this.#seen.add(real);
    const entry = entryOf(file, real, origin, importedBy);
    if (isOversized(file)) return [entry];
    if (sentBody(file).text === "") {
      this.#log.blank.push(entry);
      return this.#passOver(path, "it has no text outside comments and frontmatter");
    }
    if (isExternal) this.#log.external.add(real);
    if (importedBy.length > 0 && this.#stops(tooManyMentions(this.#topOf(entry), this.#log.mentions.length)))
      return [entry];
    const { mentions, unchecked } = this.#mentionsIn(file, real);
    this.#log.unchecked.push(...unchecked);
    return [entry, ...joined(mentions, (mention) => this.#follow(entry, mention))];
  }

  /** The `.md` files in a folder of rules, at any depth. Claude Code's own order is that of the disk. */
  loadRules(rules: string, origin: Omit<Origin, "role">): Entry[] {
    const { tree, share, isExcluded } = this.#startup;
    const asRule: Origin = { role: "rule", folder: origin.folder, isUser: origin.isUser };
    // Most rules are no link and import nothing, so every start folder loads them alike.
    const plainAt = (path: string): Entry[] | undefined => {
      const file = tree.realPath(path) === path && !isExcluded(path) && tree.read(path);
      if (!file || isOversized(file) || sentBody(file).text === "") return undefined;
      const { mentions, unchecked } = this.#mentionsIn(file, path);
      return mentions.length + unchecked.length ? undefined : [entryOf(file, path, asRule, [])];
    };
    const found = share(["rules", rules, origin.folder, origin.isUser], () =>
      filesUnder(this.#startup, rules)
        .filter((path) => path.endsWith(".md"))
        .map((path) => ({ path, plain: plainAt(path) })),
    );
    return joined(found, ({ path, plain }) => {
      if (!plain || isExcluded(path)) return this.load(path, asRule);
      this.#log.external.delete(path);
      if (this.#has(path)) return [];
      this.#seen.add(path);
      return plain;
    });
  }

  #mentionsIn(file: TextFile, real: string): ReturnType<typeof mentionsOf> {
    const { tree, share } = this.#startup;
    return share(["mentions", file.path], () => mentionsOf(file, tree.list(dirname(real))));
  }

  #follow(from: Entry, mention: Mention): Entry[] {
    const { tree } = this.#startup;
    const target = cached(targetsOf(mention), `${from.real}\0${tree.home}`, () =>
      resolveWritten(mention.path, dirname(from.real), tree.home),
    );
    this.#log.mentions.push({ from, mention, target });
    if (!mention.isImport || from.importedBy.length >= MAX_IMPORT_HOPS) return [];
    if (!isImportable(target) || !tree.isFile(target) || this.#has(tree.realPath(target) ?? target)) return [];
    if (this.#stops(tooManyImports(this.#topOf(from), ++this.#log.expansions))) return [];
    return this.load(target, from, [...from.importedBy, mention.at]);
  }

  /** Whether a limit of ours is met. Each import past it would give the same reason again. */
  #stops(limit: Unchecked | undefined): boolean {
    if (limit) this.#log.unchecked.push(this.#startup.share(["limit", limit.path, limit.because], () => limit));
    return limit !== undefined;
  }

  #topOf({ file, importedBy: [first] }: Entry): TextFile {
    return (first && this.#startup.tree.read(first.path)) ?? file;
  }

  #has(real: string): boolean {
    return this.#seen.has(real) || (this.#parent ? this.#parent.#has(real) : false);
  }

  #passOver(path: string, because: string): [] {
    this.#log.passedOver.push(
      this.#startup.share([path, because], () => ({ path, reason: "disabled", because, isNormal: true as const })),
    );
    return [];
  }
}

export const isCutShort = (log: Log): boolean => log.expansions > LIMITS.imports;

/** Follows links, and enters each real folder once. */
export function filesUnder({ tree, share }: Startup, top: string): string[] {
  const entered = new Set<string | undefined>();
  const visit = (path: string): string[] => {
    if (!tree.isFolder(path)) return tree.isFile(path) ? [path] : [];
    if (entered.has(tree.realPath(path))) return [];
    entered.add(tree.realPath(path));
    return tree.list(path).flatMap(({ name }) => visit(child(path, name)));
  };
  return share(["files", top], () => (tree.isFolder(top) ? visit(top) : []));
}
