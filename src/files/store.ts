export type EntryKind = "file" | "folder" | "link" | "special";

export interface Entry {
  name: string;
  kind: EntryKind;
}

/** Where a `FileTree` gets its bytes. A store follows no link and guards no boundary: the tree does both. */
export interface Store {
  kindOf(path: string): EntryKind | undefined;
  list(folder: string): Entry[];
  linkTarget(path: string): string;
  size(path: string): number;
  read(path: string): Buffer;
}
