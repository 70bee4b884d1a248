import { optimizeSession } from "../../src/commands/optimize.ts";
import { type Files, type Options, sessionOf } from "./memory.ts";

const filler = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => `${line(index + 1)}\n`).join("");

/** Sections of about `bytes`, each with lines that no other has. */
export const SECTION = {
  prose: (title: string, bytes: number, level = "##") =>
    `${level} ${title}\n\n${filler(bytes / 50, (n) => `Point ${n} of ${title} says how that part fits.`.padEnd(49, "."))}\n`,
  table: (title: string, bytes: number, level = "##") =>
    `${level} ${title}\n\n| Name of ${title} | Use |\n|---|---|\n${filler(bytes / 50, (n) => `| ${title} ${n} | one job`.padEnd(48).concat("|"))}\n`,
  orders: (title: string, bytes: number, word = "Never") =>
    `## ${title}\n\n${filler(bytes / 50, (n) => `- ${word} skip step ${n} of ${title}`.padEnd(49, "."))}\n`,
};

export const TITLE = "# Project\n\nThis is a billing service.\n\n";

/** The plan for some files, and the files as it would leave them. */
export function optimized(files: Files, options: Options & { keep?: string[]; to?: string; target?: number } = {}) {
  const { result, changes } = optimizeSession(sessionOf(files, options), options);
  const after = { ...files, ...Object.fromEntries(changes().map(({ path, after }) => [path, after])) };
  return { ...result, files: after, headings: result.moves.map(({ heading }) => heading) };
}
