import { type Place, TextFile } from "../files/text-file.ts";
import { JSON5, parseJson } from "../parse/json.ts";
import { type ConfigNode, type KeyPath, keyName, type Parsed } from "../parse/node.ts";
import { parseToml } from "../parse/toml.ts";
import { editJson } from "./config-edit-json.ts";
import { editToml } from "./config-edit-toml.ts";
import type { SetKey } from "./edit.ts";

/** Setting a key never discards a value on the way to it, or leaves a gap in a list. */
function checkWay(root: ConfigNode, key: KeyPath): void {
  for (const [index, step] of key.entries()) {
    const parent = root.get(...key.slice(0, index));
    const isIndex = typeof step === "number";
    const name = keyName(key.slice(0, index)) || "the top level";
    const refuse = (why: string): Error => new Error(`has no place for ${keyName(key)}, since ${name} ${why}`);
    if (parent && parent.type !== (isIndex ? "array" : "object"))
      throw refuse(isIndex ? "is not a list" : "has no keys");
    if (isIndex && step > (parent?.items.length ?? 0)) throw refuse("is too short");
  }
}

const parse = (file: TextFile): Parsed => (file.path.endsWith(".toml") ? parseToml(file) : parseJson(file, JSON5));

/** The whole key of the value that has this name and stands at this place in a config. */
export function keyAt(file: TextFile, { line, column }: Place, name: string): KeyPath | undefined {
  const search = (node: ConfigNode): KeyPath | undefined =>
    node.key.at(-1) === name && node.place.line === line && node.place.column === column
      ? node.key
      : node.entries.map(([, child]) => search(child)).find(Boolean);
  const { node } = parse(file);
  return node && search(node);
}

/**
 * Sets or removes a key, and leaves the rest of the text as it is. The index after a list's last item appends.
 * A path that does not end in `.toml` is read as JSON5, which includes JSON and JSONC.
 * Throws if the text does not parse, or has another kind of value on the way to the key. The message follows the file's name.
 */
export function withKeySet(text: string, { path, key, value }: SetKey): string {
  const isToml = path.endsWith(".toml");
  const bom = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  const source = isToml || text.trim() ? text.slice(bom.length) : "{}\n";
  const { node, fault } = parse(new TextFile(path, source));
  if (fault) throw new Error(`does not parse at line ${fault.at.line}`);
  if (value === undefined && !node.get(...key)) return text;
  checkWay(node, key);
  return bom + (isToml ? editToml : editJson)(source, key, value);
}
