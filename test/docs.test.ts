import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { GENERATORS } from "./support/generated-docs.ts";

import { FLAG_TABLES, KEY_TABLES } from "./support/reference-tables.ts";

const PAGES = [
  "README.md",
  "README.zh-CN.md",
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

test("every table of flags and of config keys is on a page", () => {
  const manual = PAGES.map((page) => readFileSync(page, "utf8")).join("");
  const tables = Object.keys({ ...FLAG_TABLES, ...KEY_TABLES });
  expect(tables.filter((name) => !manual.includes(`<!-- generated: ${name} -->`))).toEqual([]);
});

test("every link between pages leads to a file, and to a heading in it", () => {
  const rulePages = readdirSync("rules", { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".md"));
  const anchorsOf = (page: string) =>
    [...readFileSync(page, "utf8").matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const proseOf = (page: string) => readFileSync(page, "utf8").replace(/^(`{3,})[\s\S]*?^\1$/gm, "");
  const broken = [...PAGES, "CONTRIBUTING.md", ...rulePages.map((name) => `rules/${name}`)].flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
