import { type PlacedFault, UsageError } from "../base/usage-error.ts";
import { applyBaseline } from "../compare/with-baseline.ts";
import type { ChangeSet } from "../edits/edit.ts";
import { gitHistory } from "../engine/history.ts";
import { Session } from "../engine/session.ts";
import type { FileTree } from "../files/file-tree.ts";
import type { Finding } from "../findings/finding.ts";
import { withoutYielding } from "../findings/gate.ts";
import type { History } from "../findings/rule.ts";
import { forgetUnusedCounts } from "../tokens/count.ts";

const BOM = "\uFEFF";
/** Past this many changed paths, as after a checkout, it is quicker to read everything again than to pick. */
const MANY_CHANGES = 100;

type Change = NonNullable<ReturnType<ChangeSet["get"]>>;

export interface View {
  session: Session;
  /** What `lint` would show, with remedies that are not yet tried. */
  findings: readonly Finding[];
  /** The mistakes in our config, lock file or baseline, which would end `lint` with exit code 2. */
  faults: readonly PlacedFault[];
}

/** One repository, as it is on disk with the editor's unsaved text laid over it. */
export class Workspace {
  #tree: FileTree;
  readonly #history: History;
  /** By real path. */
  #shown: ReadonlyMap<string, string> = new Map();
  /** The last session in which our own files were sound. They stand in while one is half typed. */
  #sound: FileTree | undefined;
  #outcome: { view: View } | { error: unknown } | undefined;

  constructor(tree: FileTree) {
    this.#tree = tree;
    this.#history = gitHistory(tree);
  }

  get tree(): FileTree {
    return this.#tree;
  }

  /** Takes the text of every open document. Even one that no agent reads counts, since an action may edit it. */
  show(texts: ReadonlyMap<string, string>): void {
    const [before, paths] = [this.#shown, new Set([...this.#shown.keys(), ...texts.keys()])];
    const textIn = (shown: ReadonlyMap<string, string>, path: string): string | undefined =>
      shown.get(path) ?? this.tree.read(path)?.text;
    if ([...paths].some((path) => textIn(before, path) !== textIn(texts, path))) this.#outcome = undefined;
    this.#shown = texts;
  }

  /** These files or folders may have changed on disk. */
  refresh(paths: readonly string[]): void {
    const { store, root } = this.tree;
    const outdated = paths.filter((path) => !path.startsWith(`${root}/.git/`) && store.isOutdatedAt(path));
    if (outdated.length === 0) return;
    this.#tree = this.tree.over(store.forgetting(outdated.length > MANY_CHANGES ? [root] : outdated));
    this.#outcome = undefined;
  }

  /** Throws where the repository cannot be checked, and does not try again until something changes. */
  get view(): View {
    if (!this.#outcome) forgetUnusedCounts();
    try {
      this.#outcome ??= { view: this.#look(this.#typed(), []) };
    } catch (error) {
      this.#outcome = { error };
    }
    if ("error" in this.#outcome) throw this.#outcome.error;
    return this.#outcome.view;
  }

  /** An editor hides a file's byte order mark, and shows bytes that are not UTF-8 in some other way than we read them. */
  #typed(): Map<string, Change> {
    const changes = new Map<string, Change>();
    for (const [path, text] of this.#shown) {
      const saved = this.tree.read(path);
      const whole = saved?.text.startsWith(BOM) && !text.startsWith(BOM) ? BOM + text : text;
      if (!saved || (saved.isUtf8 && saved.text !== whole))
        changes.set(path, { before: saved?.bytes ?? null, after: Buffer.from(whole) });
    }
    return changes;
  }

  #look(changes: Map<string, Change>, faults: readonly PlacedFault[]): View {
    try {
      const session = new Session({ tree: this.tree.over(this.tree.store), changes, history: this.#history });
      const { findings } = applyBaseline(session, session.analyze().findings);
      this.#sound = session.tree;
      return { session, findings: withoutYielding(findings, session.traitsOf), faults };
    } catch (error) {
      const [first] = error instanceof UsageError ? error.faults : [];
      if (!(error instanceof UsageError) || !first || faults.some(({ at }) => at.path === first.at.path)) throw error;
      const path = this.tree.realPath(first.at.path) ?? first.at.path;
      changes.set(path, { before: null, after: this.#sound?.read(path)?.bytes ?? null });
      return this.#look(changes, [...faults, ...error.faults]);
    }
  }
}
