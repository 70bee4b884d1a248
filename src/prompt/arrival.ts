import { groupBy, unique } from "../base/collections.ts";
import { basename, dirname, relative } from "../files/paths.ts";
import type { TextFile } from "../files/text-file.ts";
import { distinctLines, statementsOf } from "./lines.ts";
import type { Source } from "./prompt.ts";

/** Text that has arrived this fully is not worth a finding. */
const ARRIVED_SHARE = 0.9;

/** Whether these sources hold all that a file says. Headings, and lines that only point at one of them, say nothing. */
export function arrivesIn(file: TextFile | undefined, sources: readonly Pick<Source, "status" | "file">[]): boolean {
  if (!file) return false;
  const files = unique(sources.map((source) => source.status !== "skipped" && source.file)).filter((each) => !!each);
  if (files.some(({ bytes }) => bytes === file.bytes)) return true;
  const own = basename(file.path);
  const named = [...groupBy(files, ({ path }) => basename(path))].map(([name, alike]) => ({ name, alike }));
  const pointsAt = (line: string, { path }: TextFile): boolean => {
    const written = relative(dirname(file.path), path);
    return written !== own && line.includes(written);
  };
  const namesOne = (line: string): boolean =>
    named.some(
      ({ name, alike }) => line.includes(name) && (name !== own || alike.some((each) => pointsAt(line, each))),
    );
  const written = statementsOf(file);
  let [said, missing] = [0, 0];
  for (const line of written) {
    if (line.length < 200 && namesOne(line)) continue;
    said++;
    if (!files.some((other) => distinctLines(other).has(line))) missing++;
    // Most files that are asked about have not arrived at all, which their first lines show.
    if (written.length - missing < ARRIVED_SHARE * written.length) return false;
  }
  return said - missing >= ARRIVED_SHARE * said;
}
