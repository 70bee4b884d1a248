import { readFileSync } from "node:fs";
import { UsageError } from "../base/usage-error.ts";
import { list, quote } from "../base/words.ts";

/** A pull request, or a merge queue's group of them. */
export interface Change {
  base: { ref: string; sha: string };
  head: { sha: string };
  /** That of the pull request. A merge group has none. */
  number?: number;
}

/** What we use of GitHub's event. */
export interface Trigger {
  change?: Change;
  /** The commit that a branch was at before a push. */
  before?: string;
  /** Whether the event's usual checkout is the base branch, which holds nothing of the change. */
  checksOutBase?: boolean;
}

interface Payload {
  pull_request: Change;
  merge_group: { base_ref: string; base_sha: string; head_sha: string };
  before: string;
}

const EVENTS = new Map<string, (payload: Payload) => Trigger>([
  ["pull_request", ({ pull_request }) => ({ change: pull_request })],
  ["pull_request_target", ({ pull_request }) => ({ change: pull_request, checksOutBase: true })],
  [
    "merge_group",
    ({ merge_group: { base_ref, base_sha, head_sha } }) => ({
      change: { base: { ref: base_ref.replace(/^refs\/heads\//, ""), sha: base_sha }, head: { sha: head_sha } },
    }),
  ],
  ["push", ({ before }) => ({ before })],
  ["schedule", () => ({})],
  ["workflow_dispatch", () => ({})],
]);

/** Other events are refused: their checkout is often not the code that they are about, so a pass would mislead. */
export function readTrigger(): Trigger {
  const { GITHUB_EVENT_NAME: name = "", GITHUB_EVENT_PATH: path = "" } = process.env;
  const read = EVENTS.get(name);
  if (read) return read(JSON.parse(readFileSync(path, "utf8")));
  throw new UsageError(
    `The Action does not support the event ${quote(name)}. It runs on ${list([...EVENTS.keys()])}. On any other event, run "agent-budget lint" in a step of your own.`,
  );
}
