import { expect, test } from "vitest";
import { lintProject } from "../../src/engine/lint.ts";
import { withRemedies } from "../../src/fix/remedies.ts";
import { editsFor, withEdits } from "../../src/fix/what-if.ts";
import { briefly, sessionOf } from "../support/memory.ts";
import { openclawHome } from "../support/openclaw.ts";
import { lines, skills } from "../support/text.ts";

const document = (sections: Record<string, number>) =>
  `# Rules\n${Object.entries(sections)
    .map(([title, count]) => `## ${title}\n${lines(count, title)}`)
    .join("")}`;

function remedied(files, options = {}) {
  const project = sessionOf(files, options);
  const findings = withRemedies(project, options, lintProject(project, [], options).findings);
  const rulesAfterRaise = () =>
    lintProject(withEdits(project, editsFor(project, findings[0].remedy.edits)), [], options)
      .findings.filter(({ rule }) => /truncated|skipped|near-limit|overflow/.test(rule))
      .map(({ rule }) => rule);
  return { help: findings[0].help, findings, rulesAfterRaise };
}

test("names the fewest sections, no larger than needed, and a setting with room to spare", () => {
  const { help, rulesAfterRaise } = remedied({
    "AGENTS.md": document({ Style: 20, Reference: 400, Tests: 150, Releases: 130 }),
  });
  expect(help).toMatch(/^Move "Releases" \(lines 575-705\) of AGENTS\.md into a skill/);
  expect(help).toMatch(
    /Or set project_doc_max_bytes to 42000 in \.codex\/config\.toml\. That ends the cut, and adds \d{3} tokens/,
  );
  expect(rulesAfterRaise()).toEqual([]);
  expect(briefly({ "AGENTS.md": document({ Style: 20, Reference: 400, Tests: 150 }) })).toEqual([]);
});

test("in a monorepo it leads with the change that saves the most start folders", () => {
  const files = {
    "AGENTS.md": document({ Style: 200, Reference: 400 }),
    "a/AGENTS.md": lines(100, "a"),
    "b/AGENTS.md": lines(300, "b"),
  };
  expect(remedied(files).help).toMatch(/^Move "Reference" .* saves both start folders\. Or set/);
  const { help, findings, rulesAfterRaise } = remedied({ ...files, "c/AGENTS.md": lines(590, "c") });
  expect(help).toMatch(
    /^Set project_doc_max_bytes .* saves all 3 start folders.* Or move "Reference" .* saves 2 of 3 start folders/,
  );
  expect(new Set(findings.map((finding) => finding.help)).size).toBe(1);
  expect(rulesAfterRaise()).toEqual([]);
});

test("raises the total too where a higher cap on one file would spend it", () => {
  const { help, rulesAfterRaise } = remedied(
    openclawHome({}, { "SOUL.md": lines(1200), "MEMORY.md": lines(100, "m") }),
  );
  expect(help).toMatch(
    /bootstrapTotalMaxChars to \d+ and agents\.defaults\.bootstrapMaxChars to \d+ in openclaw\.json/,
  );
  expect(rulesAfterRaise()).toEqual([]);
});

test("says so where no setting helps", () => {
  const { help } = remedied(openclawHome({}, { "USER.md": document({ Name: 5, History: 90 }) }));
  expect(help).toMatch(/^Move "History" .* ends the cut\. No setting raises this limit\.$/);
});

test("a file without headings gets the setting, and the size to move", () => {
  expect(remedied({ "AGENTS.md": lines(700) }).help).toMatch(
    /^Set project_doc_max_bytes .* Or move 2,232 bytes out of this file\.$/,
  );
});

test.each([
  [
    "a skill listing",
    { ".codex/config.toml": "[skills]\nmax_context_tokens = 100\n", ...skills(".agents/skills", 8) },
    {},
  ],
  [
    "the user's own agent",
    { "a.md": lines(10) },
    { config: { customAgents: { bot: { files: ["a.md"], fileLimit: 200 } } } },
  ],
])("the setting for %s works", (_, files, options) => {
  const { help, rulesAfterRaise } = remedied(files, options);
  expect(help).toContain("That ends the cut");
  expect(rulesAfterRaise()).toEqual([]);
});

test("what a move frees is counted as the limit counts", () => {
  const section = (title) => `## ${title}\n${"规".repeat(594)}\n`;
  const { help } = remedied({
    "agent-budget.config.json": JSON.stringify({ customAgents: { bot: { files: ["a.md"], fileLimit: 1000 } } }),
    "a.md": section("A") + section("B"),
  });
  expect(help).toContain("That frees 600 characters and ends the cut.");
});
