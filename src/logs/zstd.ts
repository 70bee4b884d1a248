import { lazyLibrary } from "../base/built.ts";

const fzstd = lazyLibrary<typeof import("fzstd")>("zstd");

/** A log can grow a thousandfold, so it is decoded a little at a time. */
const STEP_BYTES = 16 * 1024;

const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Throws if the bytes are not zstd, or are cut short. */
export function decompress(bytes: Uint8Array): Buffer {
  return asBuffer(fzstd().decompress(bytes));
}

/** Decodes a stream in constant memory. At a fault it throws, after yielding all that came before it. */
export function* decompressChunks(chunks: Iterable<Uint8Array>): Generator<Buffer> {
  const blocks: Buffer[] = [];
  const decoder = new (fzstd().Decompress)((block) => blocks.push(asBuffer(block)));
  function* decode(bytes: Uint8Array, isLast: boolean): Generator<Buffer> {
    try {
      decoder.push(bytes, isLast);
    } finally {
      yield* blocks.splice(0);
    }
  }
  for (const chunk of chunks) {
    // The decoder keeps what it is given, and the caller may fill its chunk again.
    for (let start = 0; start < chunk.length; start += STEP_BYTES)
      yield* decode(new Uint8Array(chunk.subarray(start, start + STEP_BYTES)), false);
  }
  yield* decode(new Uint8Array(), true);
}
