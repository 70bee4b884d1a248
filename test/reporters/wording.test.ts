import { expect, test } from "vitest";
import { describeTokens } from "../../src/reporters/wording.ts";

test.each([
  [[40, 40], "adds 40 tokens to each request"],
  [[-40, -9], "takes up to 40 tokens off a request"],
  [[-8000, 28], "takes up to 8,000 tokens off some requests (but adds up to 28 to others)"],
])("a remedy that changes prompts by %j tokens %s", (changes, words) => {
  expect(describeTokens(changes.map((change) => ({ change })))).toBe(words);
});
