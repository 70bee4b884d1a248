import { hexDigest } from "../../base/hash.ts";
import { asRow, asRows, asText, asTime, type Row } from "../row.ts";

/** One try at a request. Its messages are hashes: the first `keep` of `base`, then `tail`. */
export interface Attempt {
  time: number | undefined;
  shapeHash: string | undefined;
  /** Those whose change voids Anthropic's cache of the messages. */
  settings: string;
  base: Attempt | undefined;
  keep: number;
  tail: readonly unknown[];
}

interface Shape {
  /** Of the system text and the tools that are sent in the prefix. */
  digest: string;
  deferredTools: number;
}

/** Has holes where the log lacks an earlier attempt. */
function messagesOf(attempt: Attempt): unknown[] {
  const messages: unknown[] = [];
  let end = Number.POSITIVE_INFINITY;
  for (let link: Attempt | undefined = attempt; link && end > 0; link = link.base) {
    for (let index = Math.min(end, link.keep + link.tail.length) - 1; index >= link.keep; index--)
      messages[index] = link.tail[index - link.keep];
    end = Math.min(end, link.keep);
  }
  return messages;
}

function rewritesMessages(before: Attempt, after: Attempt): boolean {
  if (after.base === before && after.keep === before.keep + before.tail.length) return false;
  const later = messagesOf(after);
  return messagesOf(before).some((hash, index) => later[index] !== undefined && later[index] !== hash);
}

/** The `api-request` and `api-request-shape` rows of one file, which not every release writes. */
export class Attempts {
  readonly #attempts = new Map<unknown, Attempt>();
  readonly #shapes = new Map<unknown, Shape>();

  add(row: Row): void {
    const { thinking, output_config, tool_choice, speed } = asRow(row.params);
    this.#attempts.set(row.id ?? Symbol(), {
      time: asTime(row.timestamp),
      shapeHash: asText(row.shapeHash),
      settings: JSON.stringify([thinking, asRow(output_config).effort, tool_choice, speed]),
      base: this.#attempts.get(row.base),
      keep: Number.isSafeInteger(row.keep) ? Math.max(row.keep as number, 0) : 0,
      tail: Array.isArray(row.tail) ? row.tail : [],
    });
  }

  addShape(row: Row): void {
    const { system, tools } = asRow(row.shape);
    const sent = asRows(tools).filter((tool) => !tool.defer_loading);
    this.#shapes.set(row.shapeHash, {
      digest: hexDigest("sha1", JSON.stringify([system, sent])),
      deferredTools: asRows(tools).length - sent.length,
    });
  }

  get(id: unknown): Attempt | undefined {
    return this.#attempts.get(id);
  }

  changesPrefix(before: Attempt, after: Attempt): boolean {
    return this.#changesShape(before, after) || before.settings !== after.settings || rewritesMessages(before, after);
  }

  #changesShape(before: Attempt, after: Attempt): boolean {
    if (!before.shapeHash || !after.shapeHash || before.shapeHash === after.shapeHash) return false;
    // Loading a deferred tool changes the hash, but that tool is no part of the prefix.
    const [old, now] = [this.#shapes.get(before.shapeHash), this.#shapes.get(after.shapeHash)];
    return !(old && now && old.digest === now.digest && old.deferredTools !== now.deferredTools);
  }
}

/** Whether Anthropic's server said that it missed because the start of the request had changed. */
export function serverSawChange(row: Row): boolean {
  const { type } = asRow(asRow(asRow(row.message).diagnostics ?? row.diagnostics).cache_miss_reason);
  return typeof type === "string" && type.endsWith("_changed") && type !== "model_changed";
}
