import { list } from "../../base/words.ts";
import { type KeyPath, keyName } from "../../parse/node.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import type { Setting } from "../../prompt/settings.ts";
import type { Config } from "./config.ts";

export type KeyValue = readonly [KeyPath, unknown];

/** Sets keys. It has changes only if each of them can be made in a JSON file without undoing another value. */
export function remedyOf(config: Config, values: readonly KeyValue[]): Remedy {
  const text = `Set ${list(values.map(([key, value]) => `${keyName(key)} to ${JSON.stringify(value)}`))}.`;
  const changes = values.flatMap(([key, value]) => {
    const target = config.targetOf(...key);
    return target && keyName(target.key) === keyName(key) ? [{ ...target, value }] : [];
  });
  return changes.length === values.length ? { text, changes } : { text };
}

export function switchedOff<Value>(feature: string, value: Value): Setting<Value> {
  const name = `OPENCODE_DISABLE_${feature}`;
  return { name, value, origin: "environment", remedy: { text: `Unset ${name}.` } };
}
