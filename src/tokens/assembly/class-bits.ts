// What a character can be to o200k's splitter. One may be several of these.

export const UPPER = 1;
export const LOWER = 2;
export const DIGIT = 4;
export const SPACE = 8;
export const NEWLINE = 16;
export const SYMBOL = 32;
/** May stand before a word, in the same piece. */
export const LEAD = 64;
