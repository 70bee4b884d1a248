import type { KeyPath } from "../parse/node.ts";

/** A key in a config file, neither of which need exist yet. */
export interface ConfigKey {
  path: string;
  key: KeyPath;
}

/** Sets a key, or removes it when `value` is undefined. */
export interface ConfigChange extends ConfigKey {
  value: unknown;
}

/** A way out, in the agent's own words, and where possible as data too. */
export interface Remedy {
  /** One or two whole sentences. */
  text: string;
  /** Exactly what `text` says to do. */
  changes?: readonly ConfigChange[];
}

/** Several steps as one remedy. It has changes only if each step has. */
export function allOf(steps: readonly Remedy[]): Remedy {
  const text = steps.map((step) => step.text).join(" ");
  return steps.every(({ changes }) => changes)
    ? { text, changes: steps.flatMap(({ changes = [] }) => changes) }
    : { text };
}
