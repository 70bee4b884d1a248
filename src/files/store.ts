export type EntryKind = "file" | "folder" | "link" | "special";

export interface Entry {
  name: string;
  kind: EntryKind;
}

/** Where a `FileTree` gets its bytes. A store follows no link and guards no boundary: the tree does both. */
export interface Store {
  /** Set where a path exists only if its folder's listing has it. */
  readonly listsAll?: boolean;
  kindOf(path: string): EntryKind | undefined;
  list(folder: string): Entry[];
  linkTarget(path: string): string;
  size(path: string): number;
  read(path: string): Buffer;
}
