import { cached, oncePer } from "../base/collections.ts";
import { hexDigest } from "../base/hash.ts";
import { FileTree } from "./file-tree.ts";
import { git, gitFiles } from "./git.ts";
import { listingOf } from "./git-listing.ts";
import { checkedOutCommit, idIn, SUBMODULE_MODE } from "./git-submodules.ts";
import { basename, child, dirname, isWithin } from "./paths.ts";
import type { Entry, EntryKind, Store } from "./store.ts";

const LINK_MODE = "120000";

interface GitEntry extends Entry {
  /** As git lists it; a folder has none. Few are ever read, so the object id stays in there until then. */
  record?: string;
}

const idsInIndex = oncePer(
  (disk: FileTree) =>
    new Set(
      listingOf(disk, disk.root)
        ?.split("\0")
        .map((entry) => entry.split(" ")[1]),
    ),
);

/** Without core.symlinks, git writes a link as a file that holds its target. That is no change to the repository. */
function isCheckedOutAsText(disk: FileTree, path: string): boolean {
  if (disk.isLink(path) || !disk.isFile(path)) return false;
  return gitFiles(disk.root, "--stage", "--", path).some((entry) => entry.startsWith(LINK_MODE));
}

/** A commit or the index, read from git's objects with no checkout. */
class GitStore implements Store {
  /** The paths whose objects are not in this clone. */
  readonly missing: string[];
  readonly #disk: FileTree;
  readonly #isLocal: (path: string) => boolean;
  readonly #folders = new Map<string, Map<string, GitEntry>>();
  /** The commit of each submodule, by its path. */
  readonly #submodules = new Map<string, string | undefined>();
  readonly #submoduleStores = new Map<string, Store | undefined>();
  readonly #blobs = new Map<string, Buffer>();

  /** `isLocal` picks the untracked paths that are taken from the disk all the same. */
  constructor(disk: FileTree, listing: string, isLocal: (path: string) => boolean, missing: string[]) {
    this.missing = missing;
    this.#disk = disk;
    this.#isLocal = isLocal;
    this.#folders.set(disk.root, new Map());
    let [prefix, entries] = ["", this.#folder(disk.root)];
    // Neighbours mostly share a folder.
    for (const record of listing.split("\0").slice(0, -1)) {
      const start = record.indexOf("\t") + 1;
      const nameStart = Math.max(start, record.lastIndexOf("/") + 1);
      if (nameStart - start !== prefix.length || !record.startsWith(prefix, start)) {
        prefix = record.slice(start, nameStart);
        entries = this.#folder(prefix ? child(disk.root, prefix.slice(0, -1)) : disk.root);
      }
      const name = record.slice(nameStart);
      entries.set(name, { name, kind: "file", record });
      if (record.startsWith(SUBMODULE_MODE)) {
        this.#submodules.set(child(disk.root, prefix + name), idIn(record));
        entries.set(name, { name, kind: "folder" });
      } else if (record.startsWith(LINK_MODE) && !isCheckedOutAsText(disk, child(disk.root, prefix + name))) {
        entries.set(name, { name, kind: "link", record });
      }
    }
  }

  /** A folder's entries, adding it to its parent if it is new. */
  #folder(path: string): Map<string, GitEntry> {
    return cached(this.#folders, path, () => {
      this.#folder(dirname(path)).set(basename(path), { name: basename(path), kind: "folder" });
      return new Map();
    });
  }

  #entry(path: string): GitEntry | undefined {
    return this.#folders.get(dirname(path))?.get(basename(path));
  }

  /** The files of the submodule at or above `folder`, if its checkout is at another commit and has ours too. */
  #submoduleAt(folder: string): Store | undefined {
    const [root, commit] = [...this.#submodules].find(([path]) => isWithin(folder, path)) ?? [];
    if (!root) return undefined;
    return cached(this.#submoduleStores, root, () => {
      const onDisk = checkedOutCommit(this.#disk, root);
      if (!onDisk || onDisk === commit) return undefined;
      return revisionStore(new FileTree(this.#disk.store, { root }), commit, this.#isLocal, this.missing);
    });
  }

  /** Where the content of a path that we do not list comes from. */
  #storeBeyond(path: string): Store {
    return this.#submoduleAt(dirname(path)) ?? this.#disk.store;
  }

  /** What git does not hold: all outside the root, `.git` itself, and the checkouts of other submodules. */
  #isOnDisk(path: string): boolean {
    const { root } = this.#disk;
    const isBeyondGit =
      !isWithin(path, root) ||
      [child(root, ".git"), ...this.#submodules.keys()].some((folder) => isWithin(path, folder));
    return isBeyondGit || this.#isLocal(path);
  }

  kindOf(path: string): EntryKind | undefined {
    const tracked = path === this.#disk.root ? "folder" : this.#entry(path)?.kind;
    if (tracked) return tracked;
    const kind = this.#storeBeyond(path).kindOf(path);
    return kind && this.#isOnDisk(path) ? kind : undefined;
  }

  list(folder: string): Entry[] {
    const submodule = this.#submoduleAt(folder);
    if (submodule) return submodule.list(folder);
    const tracked = this.#folders.get(folder) ?? new Map<string, GitEntry>();
    const local = this.#disk
      .list(folder)
      .filter(({ name }) => !tracked.has(name) && this.#isOnDisk(child(folder, name)));
    return [...tracked.values(), ...local];
  }

  linkTarget(path: string): string {
    return this.#entry(path)?.record ? this.read(path).toString() : this.#storeBeyond(path).linkTarget(path);
  }

  size(path: string): number {
    return this.#entry(path)?.record ? this.read(path).length : this.#storeBeyond(path).size(path);
  }

  read(path: string): Buffer {
    const id = idIn(this.#entry(path)?.record);
    if (!id) return this.#storeBeyond(path).read(path);
    return cached(this.#blobs, path, () => {
      const blob = this.#checkedOut(path, id) ?? this.#fromGit(path, id);
      if (blob) return blob;
      this.missing.push(path);
      throw new Error("its content is not in this clone");
    });
  }

  /** With the line ends that the checkout gave the file, or the two sides would differ on every line. */
  #fromGit(path: string, id: string): Buffer | undefined {
    const { root } = this.#disk;
    const blob = git(root, ["cat-file", "blob", id]);
    const isConverted =
      this.#entry(path)?.kind !== "link" &&
      this.#disk.read(path)?.bytes.includes("\r\n") &&
      /^i\/lf +w\/crlf/.test(gitFiles(root, "--eol", "--", path)[0] ?? "");
    return blob && isConverted ? Buffer.from(blob.toString("latin1").replace(/\r?\n/g, "\r\n"), "latin1") : blob;
  }

  /** With no other link on the way to it, which the system might follow differently from us. */
  #isLinkOnDisk(path: string): boolean {
    return this.#disk.realPath(dirname(path)) === dirname(path) && this.#disk.isLink(path);
  }

  /** Most files are on disk unchanged, which saves starting git. Line ends that a checkout converts are no change. */
  #checkedOut(path: string, id: string): Buffer | undefined {
    const isBlob = (bytes: Buffer): boolean =>
      hexDigest(id.length > 40 ? "sha256" : "sha1", `blob ${bytes.length}\0`, bytes) === id;
    if (this.#entry(path)?.kind === "link" && this.#isLinkOnDisk(path)) {
      const written = Buffer.from(this.#disk.store.linkTarget(path));
      return isBlob(written) ? written : undefined;
    }
    const file = this.#disk.read(path);
    if (!file || isBlob(file.bytes)) return file?.bytes;
    // Once the index holds the other line ends, the change is in the repository.
    const isConverted = isBlob(Buffer.from(file.text.replaceAll("\r\n", "\n"))) && idsInIndex(this.#disk).has(id);
    return isConverted ? file.bytes : undefined;
  }
}

export type Revision = Store & { readonly missing: readonly string[] };

/** The files of a commit, or without one those of the index. Undefined when git cannot list them. */
export function revisionStore(
  disk: FileTree,
  commit: string | undefined,
  isLocal: (path: string) => boolean,
  missing: string[] = [],
): Revision | undefined {
  const listing = listingOf(disk, disk.root, commit);
  return listing === undefined ? undefined : new GitStore(disk, listing, isLocal, missing);
}
