import { number } from "../base/words.ts";
import type { Io } from "./io.ts";

export const CLEAR_LINE = "\r\x1B[K";
/** Less than this is read before anyone could see the line. */
const LEAST_BYTES = 20e6;

/** Runs work that reads logs, with one line of progress on stderr while it lasts, if that is a terminal. */
export async function withProgress<Result>(
  { stderr, env }: Io,
  work: (onProgress?: (read: number, total: number) => void) => Promise<Result>,
): Promise<Result> {
  if (!stderr.isTTY || env.TERM === "dumb") return work();
  let shown: number | undefined;
  try {
    return await work((read, total) => {
      const share = Math.min(100, Math.floor((100 * read) / total));
      if (total < LEAST_BYTES || share === shown) return;
      shown = share;
      stderr.write(`${CLEAR_LINE}Reading ${number(total / 1e6)} MB of logs: ${share}%`);
    });
  } finally {
    if (shown !== undefined) stderr.write(CLEAR_LINE);
  }
}
