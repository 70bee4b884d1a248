import type { Span } from "../files/text-file.ts";
import type { KeyPath } from "../parse/node.ts";

/** A key in a config file, neither of which need exist yet. */
export interface ConfigKey {
  path: string;
  key: KeyPath;
}

/** Sets a key, or removes it when `value` is undefined. */
export interface SetKey extends ConfigKey {
  value: unknown;
}

/** Puts `text` in place of a span of the file as it is before any edit. */
export interface Replace {
  path: string;
  span: Span;
  text: string;
}

/** Makes a file where there is none. */
interface Create {
  path: string;
  content: string;
}

interface Delete {
  path: string;
  delete: true;
}

/** One change to one file, whose path is absolute. A move is a `Replace` and a `Create`. */
export type Edit = Replace | SetKey | Create | Delete;

/** The bytes of each file that changes, by real path. Null stands for no file. */
export type ChangeSet = ReadonlyMap<string, { before: Buffer | null; after: Buffer | null }>;
