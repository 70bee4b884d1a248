import { oncePer } from "../base/collections.ts";
import { basename, dirname, relative } from "../files/paths.ts";
import type { TextFile } from "../files/text-file.ts";
import type { Source } from "./prompt.ts";

/** Text that has arrived this fully is not worth a finding. */
const ARRIVED_SHARE = 0.9;

const linesOf = oncePer((file: TextFile) => new Set(file.text.split("\n").map((line) => line.trim())));

/** Whether these sources hold all that a file says. Headings, and lines that only point at one of them, say nothing. */
export function arrivesIn(file: TextFile | undefined, sources: readonly Pick<Source, "status" | "file">[]): boolean {
  if (!file) return false;
  const files = sources.flatMap((source) => (source.status !== "skipped" && source.file) || []);
  const names = files
    .map(({ path }) => (basename(path) === basename(file.path) ? relative(dirname(file.path), path) : basename(path)))
    .filter((name) => name !== basename(file.path));
  const isPointer = (line: string): boolean => line.length < 200 && names.some((name) => line.includes(name));
  const said = [...linesOf(file)].filter((line) => line !== "" && !line.startsWith("#") && !isPointer(line));
  const arrived = said.filter((line) => files.some((other) => linesOf(other).has(line)));
  return arrived.length >= ARRIVED_SHARE * said.length;
}
