/** A buffer for each of thousands of files would pile up faster than it is collected, so one serves them in turn. */
export function bufferPool(bytes: number): { take(): Buffer; giveBack(buffer: Buffer): void } {
  const spare: Buffer[] = [];
  return {
    take: () => spare.pop() ?? Buffer.allocUnsafe(bytes),
    giveBack: (buffer) => void spare.push(buffer),
  };
}
