import { expect, test } from "vitest";
import { text } from "../../src/reporters/markdown-syntax.ts";
import { cli, repositoryWith } from "../support/cli.ts";
import { ACTS_IN_A_LOG, starved } from "../support/reported.ts";
import { lines } from "../support/text.ts";

async function output(files, format) {
  return (await cli(repositoryWith(files), ["lint", "--agent", "codex", "--format", format])).stdout;
}

test("JSON escapes what would act in a log, and keeps the value", async () => {
  const heading = "##[error]a\x9B31m";
  const json = await output({ ...starved(0), "AGENTS.md": `${lines(30)}# ${heading}\n${lines(30)}` }, "json");
  expect(json).not.toMatch(ACTS_IN_A_LOG);
  expect(JSON.parse(json).findings[0].message).toContain(heading);
});

test("a path with a space is one code span in Markdown", async () => {
  const page = await output(
    { "my docs/AGENTS.md": lines(600), "my docs/an api/AGENTS.md": lines(600, "b") },
    "markdown",
  );
  const outsideCode = page.replace(/`[^`]+`/g, "");
  expect(page).toContain("`my docs/AGENTS.md`");
  expect(outsideCode).not.toMatch(/\bmy\b|\bapi\b/);
});

test("a name keeps its brackets, and holds for other paths through it", () => {
  expect(text("In notes (old), trim notes (old)/b.md.", ["notes (old)/a.md"])).toBe(
    "In `notes (old)`, trim `notes (old)/b.md`.",
  );
});

test.skipIf(process.platform === "win32")("an annotation has the real path", async () => {
  expect(await output({ "::a ::b/AGENTS.md": lines(700) }, "github")).toMatch(
    /^::error file=%3A%3Aa %3A%3Ab\/AGENTS.md,[^:]+::::a ::b\/AGENTS.md:\d+: /,
  );
});
