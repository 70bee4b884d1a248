import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GENERATORS } from "./support/generated-docs.ts";

const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

// `npx vitest run test/docs.test.ts --update` writes the generated parts anew.
test.each(PAGES)("the generated parts of %s are current", async (page) => {
  const fresh = readFileSync(page, "utf8").replace(
    /(<!-- generated: ([\w-]+) -->\n)[\s\S]*?(<!-- \/generated -->)/g,
    (_, open, name, close) => `${open}${GENERATORS[name]()}\n${close}`,
  );
  await expect(fresh).toMatchFileSnapshot(`../${page}`);
});
