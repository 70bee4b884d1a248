import { LIMITS } from "../base/limits.ts";
import type { Place, TextFile } from "../files/text-file.ts";

export type KeyPath = readonly (string | number)[];
export type Scalar = string | number | boolean | null;
export type NodeContent = Scalar | ConfigNode[] | Map<string, ConfigNode>;

export interface SyntaxFault {
  at: Place;
  message: string;
  /** The file may be valid: we gave up on it. */
  isOurLimit?: boolean;
  /** What the YAML parser itself said, where we name a cause behind it. Agents' repairs go by that. */
  complaint?: SyntaxFault;
}

/** The keys of a value inside another. Throws where that nests too deep. */
export function keyBelow(parent: KeyPath, key: string | number): KeyPath {
  if (parent.length >= LIMITS.nesting) throw new RangeError("nested too deep");
  return [...parent, key];
}

export const SAVED_AS_UTF16 = "it is saved as UTF-16, not as UTF-8";

/** What is left of copying a config from a chat or a page. */
export const STARTS_FENCED = { pattern: /^\s*```/, message: "it is wrapped in a Markdown code fence" };

export type Parsed = { node: ConfigNode; fault?: undefined } | { node?: undefined; fault: SyntaxFault };

/** A value from a config file that knows where it was written, also after layers are merged. */
export class ConfigNode {
  readonly content: NodeContent;
  readonly file: TextFile;
  /** The keys that lead to this value in its own file. */
  readonly key: KeyPath;
  readonly #offset: number;

  constructor(content: NodeContent, file: TextFile, key: KeyPath = [], offset = 0) {
    this.content = content;
    this.file = file;
    this.key = key;
    this.#offset = offset;
  }

  /** Where the value's key stands. */
  get place(): Place {
    return this.file.placeAt(this.#offset);
  }

  get type(): "string" | "number" | "boolean" | "null" | "array" | "object" {
    if (this.content === null) return "null";
    return Array.isArray(this.content) ? "array" : (typeof this.content as "string" | "number" | "boolean" | "object");
  }

  get string(): string | undefined {
    return typeof this.content === "string" ? this.content : undefined;
  }

  get number(): number | undefined {
    return typeof this.content === "number" ? this.content : undefined;
  }

  get boolean(): boolean | undefined {
    return typeof this.content === "boolean" ? this.content : undefined;
  }

  /** The strings of an array; undefined for anything but an array. */
  get strings(): string[] | undefined {
    return Array.isArray(this.content) ? this.content.flatMap((item) => item.string ?? []) : undefined;
  }

  get items(): ConfigNode[] {
    return Array.isArray(this.content) ? this.content : [];
  }

  get entries(): [string, ConfigNode][] {
    return this.content instanceof Map ? [...this.content] : [];
  }

  /** The plain value, without positions. */
  get value(): unknown {
    if (Array.isArray(this.content)) return this.content.map((item) => item.value);
    if (this.content instanceof Map) return Object.fromEntries(this.entries.map(([key, node]) => [key, node.value]));
    return this.content;
  }

  get(...keys: KeyPath): ConfigNode | undefined {
    let node: ConfigNode | undefined = this;
    for (const key of keys) {
      const content: NodeContent | undefined = node?.content;
      node = content instanceof Map ? content.get(String(key)) : node?.items[Number(key)];
    }
    return node;
  }

  /** The value at these keys or, if it is not set, the deepest one on the way: where it would go. */
  nearest(...keys: KeyPath): ConfigNode {
    return this.get(...keys) ?? this.nearest(...keys.slice(0, -1));
  }

  /** Another value at the same place. */
  with(content: NodeContent): ConfigNode {
    return new ConfigNode(content, this.file, this.key, this.#offset);
  }

  without(...keys: readonly string[]): ConfigNode {
    return this.content instanceof Map ? this.with(new Map(this.entries.filter(([key]) => !keys.includes(key)))) : this;
  }

  /** Lays a higher layer over this one. Objects merge key by key. */
  merge(higher: ConfigNode, arrays: "replace" | "concatenate" = "replace"): ConfigNode {
    if (arrays === "concatenate" && this.type === "array" && higher.type === "array") {
      return higher.with([...this.items, ...higher.items]);
    }
    if (!(this.content instanceof Map && higher.content instanceof Map)) return higher;
    const merged = new Map(this.content);
    for (const [key, node] of higher.content) merged.set(key, merged.get(key)?.merge(node, arrays) ?? node);
    return higher.with(merged);
  }
}

/** Merges layers given from lowest to highest; undefined when there are none. */
export function mergeLayers(
  layers: readonly (ConfigNode | undefined)[],
  arrays?: "replace" | "concatenate",
): ConfigNode | undefined {
  return layers.reduce(
    (lower, higher) => (lower && higher ? lower.merge(higher, arrays) : (higher ?? lower)),
    undefined,
  );
}

/** A key path as users write it: `agents.list[0].models["a/b"]`. */
export function keyName(key: KeyPath): string {
  const step = (part: string | number): string =>
    typeof part === "string" && /^[\w$-]+$/.test(part) ? `.${part}` : `[${JSON.stringify(part)}]`;
  return key.map(step).join("").replace(/^\./, "");
}
