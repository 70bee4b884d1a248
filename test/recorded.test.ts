import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { replay, TOKEN_TOLERANCE } from "../scripts/lab/replay.ts";

describe.each(readdirSync("fixtures/recorded"))("recordings of %s", (agent) => {
  test.each(readdirSync(`fixtures/recorded/${agent}`))("%s", (name) => {
    const { differences, error } = replay(JSON.parse(readFileSync(`fixtures/recorded/${agent}/${name}`, "utf8")));
    expect(differences).toEqual([]);
    expect(error).toBeLessThanOrEqual(TOKEN_TOLERANCE);
  });
});

test.each([
  ["opencode/thinking-variant", "thinking"],
  ["opencode/cache-hour", "cache"],
  ["claude-code/settings-long-cache", "cache"],
  ["claude-code/settings-no-cache", "cache"],
  ["gemini-cli/alias-flash", "model"],
])("without its files, %s differs in its %s", (name, setting) => {
  const recorded = JSON.parse(readFileSync(`fixtures/recorded/${name}.json`, "utf8"));
  const { differences } = replay({ ...recorded, files: {} });
  expect(differences).toContainEqual(expect.stringMatching(`^${setting}: predicted`));
});
