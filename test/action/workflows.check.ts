import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import glob from "fast-glob";
import { expect, test } from "vitest";

const examples = (page) =>
  [...readFileSync(page, "utf8").matchAll(/^```yaml\n(.*?)^```/gms)]
    .map(([, text]) => text)
    .filter((text) => text.includes("runs-on:"));

function expectValid(input) {
  const { status, stdout, stderr, error } = spawnSync("actionlint", ["-"], { input, encoding: "utf8" });
  expect({ status, output: error?.message ?? stdout + stderr }).toEqual({ status: 0, output: "" });
}

test.each(["README.md", "docs/ci.md"])("actionlint accepts the examples in %s", (page) => {
  expect(examples(page)).not.toEqual([]);
  examples(page).forEach(expectValid);
});

for (const path of glob.sync(".github/workflows/*.{yml,yaml}"))
  test(`actionlint accepts ${path}`, () => expectValid(readFileSync(path)));
