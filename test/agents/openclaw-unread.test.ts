import { expect, test } from "vitest";
import { releaseOf } from "../../src/agents/openclaw/data.ts";
import { unreadFiles } from "../../src/agents/openclaw/unread-files.ts";
import { lint, ROOT, sessionOf } from "../support/memory.ts";

test.each([
  ["notes of the user's", "Reach the printer over ssh.\n", true],
  ["only headings", "# Tools\n\n## Cameras\n", false],
  ["the length of the old template", `${"x".repeat(850)}\n`, false],
])("a TOOLS.md with %s", (_, text, isWorthMoving) => {
  const [unread] = unreadFiles(sessionOf({ "TOOLS.md": text }), {
    workspace: ROOT,
    config: { release: releaseOf("2026.9.6") },
  });
  expect(unread.remedy !== undefined).toBe(isWorthMoving);
});

test.each([
  ["written by hand is reported", "Greet the user first.\n", ["unread-file"]],
  ["the length of the template is not", "x".repeat(7822), []],
])("in a workspace that is set up, a BOOTSTRAP.md %s", (_, text, rules) => {
  const { findings } = lint({ "AGENTS.md": "Be brief.\n", "SOUL.md": "Be kind.\n", "BOOTSTRAP.md": text });
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});
