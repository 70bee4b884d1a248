// The tables that the build saves in o200k.bin. They are used as they lie in memory, with nothing to parse at start-up.

export const SLOT_BITS = 18;
export const MOST_RANGES = 4096;

export const DATA_SIZE: i32 = (8 << SLOT_BITS) + 4 * MOST_RANGES;
/** First comes the vocabulary's hash table, of 64-bit slots. */
export const DATA: usize = memory.data(DATA_SIZE, 16);
/** Then each run of code points of one class, in order, as 32 bits: its first code point, then a byte for the class. */
export const RANGES: usize = DATA + (8 << SLOT_BITS);
