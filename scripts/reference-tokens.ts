import { Tiktoken } from "js-tiktoken/lite";
import o200k from "js-tiktoken/ranks/o200k_base";
import { once } from "../src/base/collections.ts";

const encoder = once(() => new Tiktoken(o200k));

/** Not our own counter, so that a fault in it shows as a difference. */
export const referenceTokens = (text: string): number => encoder().encode(text, [], []).length;
