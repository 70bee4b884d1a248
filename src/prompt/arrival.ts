import { basename, dirname, relative } from "../files/paths.ts";
import type { TextFile } from "../files/text-file.ts";
import { distinctLines } from "./lines.ts";
import type { Source } from "./prompt.ts";

/** Text that has arrived this fully is not worth a finding. */
const ARRIVED_SHARE = 0.9;

/** Whether these sources hold all that a file says. Headings, and lines that only point at one of them, say nothing. */
export function arrivesIn(file: TextFile | undefined, sources: readonly Pick<Source, "status" | "file">[]): boolean {
  if (!file) return false;
  const files = sources.flatMap((source) => (source.status !== "skipped" && source.file) || []);
  if (files.some(({ bytes }) => bytes === file.bytes)) return true;
  const own = basename(file.path);
  const isNamedIn = (line: string, { path }: TextFile): boolean => {
    const name = basename(path);
    if (!line.includes(name)) return false;
    const written = name === own ? relative(dirname(file.path), path) : name;
    return written !== own && line.includes(written);
  };
  const written = [...distinctLines(file)].filter((line) => line !== "" && !line.startsWith("#"));
  let [said, missing] = [0, 0];
  for (const line of written) {
    if (line.length < 200 && files.some((other) => isNamedIn(line, other))) continue;
    said++;
    if (!files.some((other) => distinctLines(other).has(line))) missing++;
    // Most files that are asked about have not arrived at all, which their first lines show.
    if (written.length - missing < ARRIVED_SHARE * written.length) return false;
  }
  return said - missing >= ARRIVED_SHARE * said;
}
