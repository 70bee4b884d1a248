import { type PlacedFault, UsageError } from "../base/usage-error.ts";
import { applyBaseline } from "../compare/with-baseline.ts";
import type { ChangeSet } from "../edits/edit.ts";
import { gitHistory } from "../engine/history.ts";
import { Session } from "../engine/session.ts";
import type { FileTree } from "../files/file-tree.ts";
import type { Finding } from "../findings/finding.ts";
import { withoutYielding } from "../findings/gate.ts";
import type { History } from "../findings/rule.ts";

const BOM = "\uFEFF";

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
  readonly #unsaved = new Map<string, string>();
  /** The last session in which our own files were sound. They stand in while one is half typed. */
  #sound: FileTree | undefined;
  #view: View | undefined;

  constructor(tree: FileTree) {
    this.#tree = tree;
    this.#history = gitHistory(tree);
  }

  get tree(): FileTree {
    return this.#tree;
  }

  /** Takes a document's text, or with none forgets it. */
  type(path: string, text: string | undefined): void {
    if (this.#unsaved.get(path) === text) return;
    if (text === undefined) this.#unsaved.delete(path);
    else this.#unsaved.set(path, text);
    // Most typing is in code, which no agent's model reads.
    if (!this.tree.isFile(path) || this.#view?.session.tree.store.hasRead(path)) this.#view = undefined;
  }

  /** These files or folders may have changed on disk. */
  refresh(paths: readonly string[]): void {
    const { store } = this.tree;
    const outdated = paths.filter((path) => store.isOutdatedAt(path));
    if (outdated.length === 0) return;
    this.#tree = this.tree.over(store.forgetting(outdated));
    this.#view = undefined;
  }

  get view(): View {
    this.#view ??= this.#look(this.#typed(), []);
    return this.#view;
  }

  /** An editor hides a file's byte order mark, and shows bytes that are not UTF-8 in some other way than we read them. */
  #typed(): Map<string, Change> {
    const changes = new Map<string, Change>();
    for (const [path, text] of this.#unsaved) {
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
