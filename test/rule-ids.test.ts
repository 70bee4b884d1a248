import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { RULES } from "../rules/index.ts";

const withoutComments = (path: string) => readFileSync(path, "utf8").replace(/^\s*(?:\/\*[\s\S]*?\*\/|\/\/.*)/gm, "");

test("no code outside rules/ names a rule, apart from the kinds of problem that agents report", () => {
  const kinds = withoutComments("src/prompt/problem.ts");
  const paths = readdirSync("src", { recursive: true, encoding: "utf8" })
    .map((name) => `src/${name.replaceAll("\\", "/")}`)
    .filter((path) => path.endsWith(".ts"));
  const named = paths.flatMap((path) => {
    const isModel = /^src\/(?:prompt|agents)\//.test(path);
    // Elsewhere a kind may only stand where the compiler holds it to the type of kinds.
    const code = withoutComments(path).replace(/\bkind(?::| ===) "[\w-]+"/g, "");
    const isNamed = (id: string) =>
      new RegExp(`["'\`]${id}["'\`]`).test(code) && !(isModel && kinds.includes(`"${id}"`));
    return RULES.filter(({ id }) => isNamed(id)).map(({ id }) => `${path} ${id}`);
  });
  expect(paths).toContain("src/engine/run-rules.ts");
  expect(named).toEqual([]);
});
