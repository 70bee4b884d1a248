export function sum<T>(items: Iterable<T>, amountOf: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += amountOf(item);
  return total;
}

/** The first item with the highest score. */
export function maxBy<T>(items: readonly [T, ...T[]], scoreOf: (item: T) => number): T;
export function maxBy<T>(items: readonly T[], scoreOf: (item: T) => number): T | undefined;
export function maxBy<T>(items: readonly T[], scoreOf: (item: T) => number): T | undefined {
  let best = items[0];
  let bestScore = Number.NEGATIVE_INFINITY;
  for (const item of items) {
    const score = scoreOf(item);
    if (score > bestScore) [best, bestScore] = [item, score];
  }
  return best;
}

export type Group<T> = [T, ...T[]];

export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, Group<T>> {
  const groups = new Map<Key, Group<T>>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

const NONE: readonly never[] = [];

/** As `flatMap`, which copies item by item and is ten times slower on long lists. */
export function joined<T, Item>(items: readonly T[], listOf: (item: T) => readonly Item[] | undefined): Item[] {
  const all: Item[] = [];
  // Until V8 optimises a function, each for-of loop in it makes an iterator and an object for every step.
  for (let index = 0; index < items.length; index++) {
    const list = listOf(items[index] as T) ?? NONE;
    for (let at = 0; at < list.length; at++) all.push(list[at] as Item);
  }
  return all;
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** Orders by UTF-16 unit, the same on every machine and locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

interface Cache<Key, Value> {
  get(key: Key): Value | undefined;
  has(key: Key): boolean;
  set(key: Key, value: Value): unknown;
}

export function cached<Key, Value>(cache: Cache<Key, Value>, key: Key, compute: () => Value): Value {
  const known = cache.get(key);
  if (known !== undefined || cache.has(key)) return known as Value;
  const value = compute();
  cache.set(key, value);
  return value;
}

/** Computes once for each object, and forgets the answer when the object goes. */
export function oncePer<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => cache.get(key) ?? cached(cache, key, () => compute(key));
}

/** Makes a value on first use, and keeps it. */
export function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}
