import { readFileSync } from "node:fs";

/** The fields of GitHub's event that we use. */
export interface PullRequest {
  number: number;
  base: { ref: string; sha: string };
  head: { sha: string };
}

export function readPullRequest(): PullRequest | undefined {
  const path = process.env.GITHUB_EVENT_PATH;
  return path ? JSON.parse(readFileSync(path, "utf8")).pull_request : undefined;
}
