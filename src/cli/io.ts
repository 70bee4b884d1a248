import type { Terminal } from "../reporters/terminal.ts";

/** The parts of the process that commands use, so that tests can hand in their own. */
export interface Io {
  cwd: string;
  env: Readonly<Record<string, string | undefined>>;
  stdin?: NodeJS.ReadableStream & { isTTY?: boolean };
  stdout: { write(text: string): unknown; isTTY?: boolean; columns?: number };
  stderr: { write(text: string): unknown; isTTY?: boolean };
}

const DEFAULT_COLUMNS = 80;
/** Longer lines are hard to read. */
const MOST_COLUMNS = 110;

export function terminalOf({ env, stdout }: Io, outputFile?: string): Terminal {
  if (outputFile !== undefined) return { columns: DEFAULT_COLUMNS, color: false };
  const isForced = Boolean(env.FORCE_COLOR) && env.FORCE_COLOR !== "0";
  return {
    columns: Math.min(stdout.columns || Number(env.COLUMNS) || DEFAULT_COLUMNS, MOST_COLUMNS),
    color: !env.NO_COLOR && (isForced || (Boolean(stdout.isTTY) && env.TERM !== "dumb")),
  };
}
