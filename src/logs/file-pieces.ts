import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { bufferPool } from "./buffers.ts";

const PIECE_BYTES = 2 ** 18;

const SYSTEM_REASONS: Readonly<Record<string, string>> = {
  EACCES: "we may not read it",
  EPERM: "we may not read it",
  ENOENT: "it does not exist",
  ENOTDIR: "it does not exist",
  ELOOP: "it is a link that leads back to itself",
};

const pieceBuffers = bufferPool(PIECE_BYTES);

export class Unreadable extends Error {}

/** Why a file could not be read, with none of its text. */
export function reasonOf(error: unknown): string {
  if (error instanceof Unreadable) return error.message;
  const { code, syscall } = error as NodeJS.ErrnoException;
  return syscall && code ? (SYSTEM_REASONS[code] ?? `reading it failed with ${code}`) : "it is damaged";
}

/** The file as it was when opened, in pieces that are only lent. */
export function* piecesOf(path: string, onRead?: (bytes: number) => void): Generator<Buffer> {
  // Opening a pipe would otherwise wait for a writer.
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const buffer = pieceBuffers.take();
  try {
    const stats = fstatSync(file);
    if (!stats.isFile()) throw new Unreadable("it is not a regular file");
    for (let left = stats.size; left > 0; ) {
      const length = readSync(file, buffer, 0, Math.min(left, buffer.length), null);
      if (length === 0) return;
      left -= length;
      onRead?.(length);
      yield buffer.subarray(0, length);
    }
  } finally {
    pieceBuffers.giveBack(buffer);
    closeSync(file);
  }
}
