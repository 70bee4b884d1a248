import { groupBy, sum } from "../base/collections.ts";
import { count, list } from "../base/words.ts";
import type { UsageResult } from "../findings/usage-result.ts";
import { homePath } from "./usage-words.ts";

const MOST_NAMED = 3;

function omissions({ searched, breakdowns }: UsageResult): string[] {
  return searched
    .filter(({ agent, omits }) => omits.length && breakdowns.agent.some(({ key }) => key === agent))
    .map(({ name, omits }) => `Not in the logs of ${name}: ${list(omits)}.`);
}

function skippedNotes(result: UsageResult): string[] {
  const alike = groupBy(result.skipped, ({ reason, rows }) => `${rows === null} ${reason}`);
  return [...alike.values()].map((same) => {
    const [{ reason, path }] = same;
    const rows = sum(same, (each) => each.rows ?? 0);
    const files =
      same.length > 1 ? `${count(same.length, "file")}, such as ${homePath(result, path)},` : homePath(result, path);
    const what = rows ? `${count(rows, "row")} of ${files}` : files;
    const isSeveral = rows > 1 || same.length > 1;
    return `Skipped ${isSeveral ? `${what.replace(/,$/, "")}, each` : what} because ${reason}.`;
  });
}

/** Sentences on all that the figures leave out. */
export function usageNotes(result: UsageResult): string[] {
  const { searched, uncachedModels, undatedRequests, period } = result;
  const silent = searched.filter(({ files, requests }) => files > 0 && requests === 0);
  return [
    ...omissions(result),
    uncachedModels.length &&
      `The logs show no use of a cache by ${list(uncachedModels, MOST_NAMED)}, so those misses are not counted as breaks.`,
    undatedRequests &&
      (period.since ?? period.until) &&
      `The period leaves out ${count(undatedRequests, "request")} with no time.`,
    ...silent.map(({ name, files }) => `No request was found in ${count(files, "log")} of ${name}.`),
    ...skippedNotes(result),
  ].filter((note) => typeof note === "string");
}
