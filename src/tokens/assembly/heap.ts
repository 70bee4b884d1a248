/** Gives back the lowest of its keys first. */
export class MinHeap {
  size: i32 = 0;
  keys: StaticArray<u64>;

  constructor(capacity: i32) {
    this.keys = new StaticArray<u64>(capacity);
  }

  push(key: u64): void {
    const keys = this.keys;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent] > key; parent = (at - 1) >> 1) {
      keys[at] = keys[parent];
      at = parent;
    }
    keys[at] = key;
  }

  pop(): u64 {
    const keys = this.keys;
    const size = --this.size;
    const lowest = keys[0];
    const moved = keys[size];
    let at = 0;
    for (let below = 1; below < size; below = 2 * at + 1) {
      if (below + 1 < size && keys[below + 1] < keys[below]) below++;
      if (moved <= keys[below]) break;
      keys[at] = keys[below];
      at = below;
    }
    keys[at] = moved;
    return lowest;
  }
}
