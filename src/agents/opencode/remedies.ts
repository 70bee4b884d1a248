import { list } from "../../base/words.ts";
import { type KeyPath, keyName } from "../../parse/node.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import type { Setting } from "../../prompt/settings.ts";
import type { Config } from "./config.ts";

export type KeyValue = readonly [KeyPath, unknown];

/** Sets keys. It has edits only if each of them can be made in a JSON file without undoing another value. */
export function remedyOf(config: Config, values: readonly KeyValue[]): Remedy {
  const edits = values.flatMap(([key, value]) => {
    const target = config.targetOf(...key);
    // The newer spellings under `compaction` only rename a key, while others can hold two values in one.
    return target && (key[0] === "compaction" || keyName(target.key) === keyName(key)) ? [{ ...target, value }] : [];
  });
  const isComplete = edits.length === values.length;
  const steps = isComplete ? edits : values.map(([key, value]) => ({ key, value }));
  const text = `Set ${list(steps.map(({ key, value }) => `${keyName(key)} to ${JSON.stringify(value)}`))}.`;
  return isComplete ? { text, edits } : { text };
}

export function switchedOff<Value>(feature: string, value: Value): Setting<Value> {
  const name = `OPENCODE_DISABLE_${feature}`;
  return { name, value, origin: "environment", remedy: { text: `Unset ${name}.` } };
}
