import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { RULES } from "../rules/index.ts";
import { lint } from "./support/memory.ts";

/** A page shows a file as its path in backticks and a colon, then a fence; or says that it "is removed". */
function filesIn(section: string, earlier = {}) {
  const files = { ...earlier };
  for (const [, path, , text] of section.matchAll(/^`([^`\n]+)`:\n\n(`{3,})\w*\n([\s\S]*?)^\2$/gm)) files[path] = text;
  for (const [, path] of section.matchAll(/`([^`\n]+)` is removed/g)) delete files[path];
  return files;
}

/** A page gives a file a history by saying that it "changed on N days". */
function historyIn(section: string) {
  const sentences = [...section.matchAll(/`([^`\n]+)` changed on (\d+) days/g)];
  return Object.fromEntries(sentences.map(([, path, days]) => [path, Number(days)]));
}

test("every page and test table belongs to a listed rule", () => {
  const pages = readdirSync("rules", { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".md"));
  expect(pages.map((name) => name.replaceAll("\\", "/")).sort()).toEqual(
    RULES.map(({ group, id }) => `${group}/${id}.md`).sort(),
  );
  expect(readdirSync("test/rules").sort()).toEqual(RULES.map(({ id }) => `${id}.test.ts`).sort());
});

describe.each(RULES)("the page of $id", ({ id, group, severity, summary, options }) => {
  const path = `rules/${group}/${id}.md`;
  const page = existsSync(path) ? readFileSync(path, "utf8") : "";
  const section = (title: string) =>
    page.split(/^## (?=Bad|Good|Options|When to turn it off)/m).find((text) => text.startsWith(title)) ?? "";

  test("agrees with the rule", () => {
    expect(page.startsWith(`# ${id}\n\n${summary}.\n\n- Default: ${severity}`)).toBe(true);
    expect(page).toMatch(/^- Agents: \S/m);
    expect(section("When to turn it off")).not.toBe("");
    for (const [name, value] of Object.entries(options))
      expect(section("Options")).toContain(`| \`${name}\` | ${value} |`);
  });

  test("has a bad example that fires and a good one that does not", () => {
    const bad = filesIn(section("Bad"));
    const rulesOf = (files, title = "Bad") =>
      lint(files, { changed: historyIn(section(title)) }).findings.map(({ rule }) => rule);
    expect(rulesOf(bad)).toContain(id);
    expect(rulesOf(filesIn(section("Good"), bad), "Good")).not.toContain(id);
  });
});
