import { expect, test } from "vitest";
import { withFields } from "../support/documented.ts";
import { briefly, lint } from "../support/memory.ts";
import { optimized, SECTION, TITLE } from "../support/optimize.ts";
import { skill } from "../support/text.ts";

const IDS = ["hermes", "windsurf", "antigravity"];
const agentsIn = (files) => lint(files).prompts.flatMap(({ agent }) => (IDS.includes(agent) ? agent : []));

test("files that other tools use too turn none of these agents on", () => {
  const shared = [
    "AGENTS.md",
    "GEMINI.md",
    ".agent/PLANS.md",
    ".devin/wiki.json",
    "docs/HERMES.md",
    "kit/.windsurfrules",
  ];
  const files = Object.fromEntries(shared.map((path) => [path, "{}"]));
  expect(agentsIn({ ...files, ".agents/skills/a/SKILL.md": skill("a") })).toEqual([]);
});

const long = (bytes) =>
  TITLE + ["One", "Two", "Three", "Four"].map((title) => SECTION.table(title, bytes / 4)).join("");

test.each([
  ["hermes", ".hermes.md", long(60_000)],
  ["windsurf", ".devin/rules/all.md", long(20_000)],
  ["antigravity", ".agents/rules/all.md", withFields("trigger: always_on", long(30_000))],
])("%s is on with %s, where a cut is a warning that optimize ends", (id, path, text) => {
  expect(agentsIn({ [path]: text })).toEqual([id]);
  expect(lint({ [path]: text }).findings.filter(({ rule }) => rule === "truncated-file")).toMatchObject([
    { severity: "warning", message: expect.stringContaining("have not recorded it") },
  ]);
  expect(briefly(optimized({ [path]: text }).files).join()).not.toMatch(/truncated-file|near-limit|error/);
});
