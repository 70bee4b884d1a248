import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { RULES } from "../rules/index.ts";
import { lint, linted } from "./support/memory.ts";

const OWN_CONFIG = "agent-budget.config.json";
const FIGURE = /\$\d|\d (?:more )?(?:token|byte|character|line|pixel|beat)|\d%/;
/** These switch something off. Their figures are the model's window and prices, which do not grow with the fault. */
const FIGURES_OF_NO_HARM = ["compaction-disabled", "pruning-disabled", "thinking-adaptive"];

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

describe.each(RULES)("the page of $id", ({ id, group, severity, summary, options, traits, measure }) => {
  const path = `rules/${group}/${id}.md`;
  const page = existsSync(path) ? readFileSync(path, "utf8") : "";
  const section = (title: string) =>
    page.split(/^## (?=Before|Bad|Good|Options|When to turn it off)/m).find((text) => text.startsWith(title)) ?? "";

  // A rule that judges a change shows the base first, and its two examples are changes to that.
  const before = traits?.needs?.includes("base") ? filesIn(section("Before")) : undefined;
  const bad = filesIn(section("Bad"), before);

  test("agrees with the rule", () => {
    expect(page.startsWith(`# ${id}\n\n${summary}.\n\n- Default: ${severity}`)).toBe(true);
    expect(page).toMatch(/^- Agents: \S/m);
    expect(section("When to turn it off")).not.toBe("");
    for (const [name, value] of Object.entries(options))
      expect(section("Options")).toContain(`| \`${name}\` | ${value} |`);
  });

  test("has a bad example that fires and a good one that does not", () => {
    const resultOf = (files, title) => lint(files, { before, changed: historyIn(section(title)) });
    const good = filesIn(section("Good"), bad);
    const [broken, mended] = [resultOf(bad, "Bad"), resultOf(good, "Good")];
    expect(broken.findings.map(({ rule }) => rule)).toContain(id);
    expect(mended.findings.map(({ rule }) => rule)).not.toContain(id);
    // An example that passes by loosening the check, or by losing its agent, proves nothing.
    expect(good[OWN_CONFIG]).toBe(bad[OWN_CONFIG]);
    const agentsOf = ({ prompts }) => [...new Set(prompts.map(({ agent }) => agent))];
    expect(agentsOf(mended)).toEqual(expect.arrayContaining(agentsOf(broken)));
  });

  test("declares a measure if its findings give a figure of harm", () => {
    const { findings } = linted(bad, { before, changed: historyIn(section("Bad")) });
    const own = findings.filter(({ rule }) => rule === id);
    const hasFigure = own.some(({ headline, details, harm }) => harm || FIGURE.test([headline, ...details].join()));
    expect(hasFigure && !measure).toBe(FIGURES_OF_NO_HARM.includes(id));
  });
});
