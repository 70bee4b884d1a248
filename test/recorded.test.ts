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
